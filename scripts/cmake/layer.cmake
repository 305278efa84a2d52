add_custom_target(embedded) # all the generated files, for tools that only read the source

# add_layer(NAME [LINK library...] [EMBED pattern...])
#
# A static library of all the C and C++ under the folder NAME. Sources are found, not listed, so
# that a new strategy or language is one new file. Folders named main, library or drivers are
# left out.
#
# Each file that an EMBED pattern matches becomes a string, declared in "embedded/NAME.h":
# page.css is `const char embedded_page_css[]`.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "LINK;EMBED")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${name}/*.c ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(main|library|drivers)/")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${layer_LINK})
  if(NOT layer_EMBED)
    return()
  endif()

  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${layer_EMBED})
  list(FILTER files EXCLUDE REGEX "/(\\.|__pycache__)")
  set(stem ${PROJECT_BINARY_DIR}/generated/embedded/${name})
  set(script ${PROJECT_SOURCE_DIR}/scripts/cmake/embed.cmake)
  add_custom_command(
    OUTPUT ${stem}.c ${stem}.h
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DSTEM=${stem} -P ${script}
    DEPENDS ${files} ${script}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)
  target_sources(${name} PRIVATE ${stem}.c ${stem}.h)
  add_custom_target(embedded_${name} DEPENDS ${stem}.c)
  add_dependencies(${name} embedded_${name})
  add_dependencies(embedded embedded_${name})
endfunction()
