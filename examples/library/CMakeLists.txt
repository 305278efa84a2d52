# Builds moves.c against an installed everyply.
cmake_minimum_required(VERSION 3.22)
project(moves C)

find_package(everyply REQUIRED)
add_executable(moves moves.c)
target_link_libraries(moves PRIVATE everyply::solver)
