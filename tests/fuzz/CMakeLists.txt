# The fuzzers of the parsers.
