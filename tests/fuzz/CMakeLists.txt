# The fuzzer of the parsers. It needs clang and an instrumented core, which scripts/fuzz sets up.
option(EVERYPLY_FUZZ "Build the fuzzer" OFF)
if(EVERYPLY_FUZZ)
  add_executable(reader_fuzzer reader_fuzzer.c)
  target_link_libraries(reader_fuzzer PRIVATE reader)
  # The readers compare single bytes, which mutation finds without tracing each comparison.
  target_compile_options(core PUBLIC -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  target_compile_definitions(core PUBLIC LINE_LENGTH_BITS=9)
  target_link_options(reader_fuzzer PRIVATE -fsanitize=fuzzer)
else()
  # Never built unless asked for; this only tells clang-tidy how the file is compiled.
  add_library(reader_fuzzer OBJECT EXCLUDE_FROM_ALL reader_fuzzer.c)
  target_link_libraries(reader_fuzzer PRIVATE reader)
endif()
