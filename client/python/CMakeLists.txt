if(NOT ARENA_VIEWER)
  message(FATAL_ERROR "ARENA_PYTHON needs ARENA_VIEWER, whose drawing it uses")
endif()

# Everything that doesn't depend on the version of Python.
arena_library(arena_python
  SOURCES native/cohort.cpp native/line.cpp native/screen.cpp native/task.cpp native/worlds.cpp
  USES arena_connection arena_exchange arena_games arena_stock arena_train arena_viewer_draw)
# Its loops over worlds are only vectorised at this level.
set_source_files_properties(native/cohort.cpp PROPERTIES COMPILE_OPTIONS -O3)

# pip says where pybind11 is, and so does scripts/test-python. Versions before 2.12 misread NumPy 2.
if(NOT SKBUILD AND NOT IS_DIRECTORY "${ARENA_PYBIND11_DIR}")
  return()
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.12 CONFIG REQUIRED HINTS ${ARENA_PYBIND11_DIR})

pybind11_add_module(_core NO_EXTRAS native/bind_games.cpp native/bind_server.cpp native/module.cpp)
target_link_libraries(_core PRIVATE arena_python)
target_compile_definitions(_core PRIVATE ARENA_VERSION="${PROJECT_VERSION}")
# Other extensions in the process have their own Asio and Protobuf, which must not meet ours.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
install(TARGETS _core DESTINATION thrust_arena COMPONENT python EXCLUDE_FROM_ALL)
