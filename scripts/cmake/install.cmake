# What `cmake --install` puts in place, and what CPack makes of it.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

install(TARGETS everyply)
if(TARGET everyply-mpi)
  install(TARGETS everyply-mpi COMPONENT mpi)
endif()
install(DIRECTORY core/include/everyply TYPE INCLUDE)
install(FILES docs/everyply.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES scripts/install/completion.bash RENAME everyply
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS PATTERN "*.1" EXCLUDE)

# The Python module, pkg-config and CMake find the library and the headers from where they lie
# themselves, so that the prefix can be chosen, or moved, after the build.
set(EVERYPLY_PYTHON_DIR lib/python3/dist-packages CACHE STRING
    "Where the Python module is installed, under the prefix")
set(module ${EVERYPLY_PYTHON_DIR}/everyply)
cmake_path(ABSOLUTE_PATH module BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE full_module)
file(RELATIVE_PATH module_to_library ${full_module} ${CMAKE_INSTALL_FULL_LIBDIR}/libeveryply.so.1)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/module)
file(CREATE_LINK ${module_to_library} ${PROJECT_BINARY_DIR}/module/libeveryply.so.1 SYMBOLIC)
install(DIRECTORY cli/library/everyply/ ${PROJECT_BINARY_DIR}/module/ DESTINATION ${module}
        PATTERN __pycache__ EXCLUDE)

file(RELATIVE_PATH PKGCONFIG_TO_LIB
     ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH PKGCONFIG_TO_INCLUDE
     ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(scripts/install/everyply.pc.in everyply.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/everyply.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/everyply)
add_library(strategy INTERFACE)
install(TARGETS strategy solver EXPORT everyply INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT everyply NAMESPACE everyply:: FILE everyplyConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(everyplyConfigVersion.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/everyplyConfigVersion.cmake DESTINATION ${package_folder})

# everyply-mpi is a package of its own, so that the plain one never depends on MPI.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The everyply authors")
set(CPACK_DEB_COMPONENT_INSTALL ON)
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS) # CPack would ignore a lone one's settings.
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/scripts/install/prerm)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME everyply)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
    "Checks tic-tac-toe and coin-game solvers on every input, times them, and\nsolves boards, Connect Four included. It has a C library and a Python module.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS
    "gcc, g++, python3, golang-go, nodejs, default-jdk-headless, rustc, cargo, esbuild, chromium")
set(CPACK_DEBIAN_MPI_DESCRIPTION "Spreads everyply's verification over a cluster.")
# STRICT tables are newer than any symbol that dpkg-shlibdeps can see.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.37)")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "${CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS}, openmpi-bin")

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME everyply-${PROJECT_VERSION})
string(REGEX REPLACE "([][+.*()^$?])" "\\\\\\1" source_pattern "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES
    "^${source_pattern}/(\\.git(/|$)|build(-[^/]*)?/|everyply\\.db|everyply-report\\.html)"
    "/__pycache__/" "/\\.mypy_cache/")
include(CPack)
