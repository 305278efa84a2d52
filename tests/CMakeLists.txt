pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# unit/NAME_test.c: a cmocka program, which may use any layer.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE cli PkgConfig::cmocka)
  add_test(NAME unit/${name} COMMAND ${name})
endforeach()
target_link_libraries(library_test PRIVATE solver)

# plugins/NAME.c: a shared object that the tests load. Like a user's, it is never sanitized.
file(GLOB plugins CONFIGURE_DEPENDS plugins/*.c)
foreach(source IN LISTS plugins)
  get_filename_component(name ${source} NAME_WE)
  add_library(${name} MODULE ${source})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_include_directories(${name} PRIVATE ../core/include)
  target_compile_options(${name} PRIVATE -fno-sanitize=all)
  target_link_options(${name} PRIVATE -fno-sanitize=all)
endforeach()

# cli/NAME_test.py: runs the program as a user would. It exits with 77 if all of it was skipped.
file(GLOB cli_tests CONFIGURE_DEPENDS cli/*_test.py)
foreach(source IN LISTS cli_tests)
  get_filename_component(name ${source} NAME_WE)
  add_test(NAME cli/${name} COMMAND Python3::Interpreter -B ${source})
  set_tests_properties(cli/${name} PROPERTIES
    SKIP_RETURN_CODE 77
    ENVIRONMENT "EVERYPLY=$<TARGET_FILE:everyply>;EVERYPLY_SANITIZE=${EVERYPLY_SANITIZE}")
  if(name MATCHES "^(agent|console|gravity|page|program|submission)")
    set_tests_properties(cli/${name} PROPERTIES COST 100) # The longest start first.
  endif()
endforeach()

# benchmarks/NAME.c: a program that measures a speed target. None is run as a test.
file(GLOB benchmarks CONFIGURE_DEPENDS benchmarks/*.c)
foreach(source IN LISTS benchmarks)
  get_filename_component(name ${source} NAME_WE)
  add_executable(benchmark_${name} ${source})
  target_link_libraries(benchmark_${name} PRIVATE bench)
  set_target_properties(benchmark_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks)
endforeach()

add_subdirectory(fuzz)
