cmake_minimum_required(VERSION 3.22)
project(everyply VERSION 1.2.0 LANGUAGES C CXX
        DESCRIPTION "Exhaustive verification, timing and solving of small games")

option(EVERYPLY_PORTABLE "Leave out all x86 vector code" OFF)
option(EVERYPLY_WERROR "Treat warnings as errors" OFF)
set(EVERYPLY_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Threads REQUIRED)
find_package(SQLite3 3.37 REQUIRED)
if(NOT TARGET SQLite3::SQLite3) # CMake 4.3 gave the target this name.
  add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()
find_package(benchmark 1.6 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)

# Aligned functions keep a loop's speed from changing when unrelated code moves it.
set(ALIGNMENT_FLAG -falign-functions=64)
set(CODE_FLAGS ${ALIGNMENT_FLAG})
if(EVERYPLY_SANITIZE)
  list(APPEND CODE_FLAGS -fsanitize=${EVERYPLY_SANITIZE} -fno-sanitize-recover=all -UNDEBUG)
  add_link_options(-fsanitize=${EVERYPLY_SANITIZE})
endif()
add_compile_options(${CODE_FLAGS} -Wall -Wextra -Wconversion -Wshadow -Wvla
                    $<$<BOOL:${EVERYPLY_WERROR}>:-Werror>)
add_compile_definitions(_GNU_SOURCE $<$<BOOL:${EVERYPLY_PORTABLE}>:EVERYPLY_PORTABLE>)

include(scripts/cmake/layer.cmake)

# Includes point one way, as these links do; scripts/lint checks it.
add_layer(core LINK m PkgConfig::utf8proc)
add_layer(enumerate LINK core Threads::Threads)
add_layer(harness LINK enumerate PkgConfig::jansson PkgConfig::vterm ${CMAKE_DL_LIBS}
          EMBED core/include/everyply/strategy.h harness/languages/*/drivers/*
                harness/play/page/driver/*.js)
add_layer(bench LINK harness benchmark::benchmark)
add_layer(reader LINK core PkgConfig::jansson)
add_layer(results LINK core SQLite3::SQLite3 PkgConfig::jansson
          EMBED results/*.sql results/*.html results/*.css results/*.js)
add_layer(cli LINK bench reader results)
target_compile_definitions(harness PRIVATE ALIGNMENT_FLAG="${ALIGNMENT_FLAG}")
target_include_directories(core PUBLIC . core/include ${PROJECT_BINARY_DIR}/generated)

add_executable(everyply cli/main/everyply.c)
target_link_libraries(everyply PRIVATE cli)

# libeveryply. With hidden visibility, position-independent code costs the program nothing.
set_target_properties(core enumerate PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_library(solver SHARED cli/library/solver.c harness/process/resources.c)
set_target_properties(solver PROPERTIES OUTPUT_NAME everyply VERSION ${PROJECT_VERSION} SOVERSION 1)
target_link_libraries(solver PRIVATE enumerate)

find_package(MPI QUIET COMPONENTS C)
if(MPI_C_FOUND)
  add_executable(everyply-mpi cli/main/everyply_mpi.c)
  target_link_libraries(everyply-mpi PRIVATE cli MPI::MPI_C)
endif()

# Every run records how it was built.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(JOIN " " BUILD_FLAGS ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}} ${CODE_FLAGS})
string(REGEX REPLACE "([\\\"])" "\\\\\\1" BUILD_FLAGS "${BUILD_FLAGS}")
string(TOLOWER "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}" BUILD_COMPILER)
string(REPLACE "gnu" "gcc" BUILD_COMPILER "${BUILD_COMPILER}")
configure_file(harness/process/build_info.h.in generated/build_info.h @ONLY)

include(scripts/cmake/install.cmake)

option(BUILD_TESTING "Build the tests and benchmarks, which needs cmocka and Python" OFF)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
