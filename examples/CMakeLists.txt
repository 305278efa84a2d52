# Builds plugin.so against an installed everyply.
cmake_minimum_required(VERSION 3.22)
project(plugin C)

find_package(everyply 1.0 REQUIRED)
add_library(plugin MODULE plugin.c)
set_target_properties(plugin PROPERTIES PREFIX "")
target_compile_options(plugin PRIVATE -O3)
target_link_libraries(plugin PRIVATE everyply::strategy)
