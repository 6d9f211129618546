cmake_minimum_required(VERSION 3.25)
project(thrust-arena VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A shared gravity arena of ships flown by small neural nets")

option(ARENA_VIEWER "Build arena-viewer, which needs SDL2" ON)
option(ARENA_PYTHON "Build the Python package's extension" OFF)
option(ARENA_TESTS "Build the tests and benchmarks" OFF)

include(GNUInstallDirs)
include(cmake/toolchain.cmake)
include(cmake/sanitizers.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(proto)
add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client)
if(ARENA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(cmake/packaging.cmake)
