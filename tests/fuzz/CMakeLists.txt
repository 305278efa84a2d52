# The fuzzers of the parsers. They need clang and an instrumented core, which scripts/fuzz sets up.
option(EVERYPLY_FUZZ "Build the fuzzers" OFF)
if(EVERYPLY_FUZZ)
  # The parsers compare single bytes, which mutation finds without tracing each comparison.
  target_compile_options(core PUBLIC -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  target_compile_definitions(core PUBLIC LINE_LENGTH_BITS=9)
endif()

function(add_fuzzer name layer)
  if(EVERYPLY_FUZZ)
    add_executable(${name} ${name}.c)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    # It is never built unless asked for; this only tells clang-tidy how the file is compiled.
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${name}.c)
  endif()
  target_link_libraries(${name} PRIVATE ${layer})
endfunction()

add_fuzzer(reader_fuzzer reader)
add_fuzzer(screen_fuzzer harness)
add_fuzzer(source_fuzzer harness)
