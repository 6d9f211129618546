# Compiler settings shared by every target, and the two ways to declare one.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
# Assertions stay on: they guard invariants outside the kernels and cost nothing measurable.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# A fused multiply-add rounds once instead of twice, so hashes would depend on the processor.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wno-missing-field-initializers)
# g++ takes a source file in a unity build for a header.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# Assertions name files from the root, so that a build is the same wherever it is made.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
include_directories(${PROJECT_SOURCE_DIR})

# A unity build compiles several files at once, and so reads the libraries' headers far less often.
# A file that Highway compiles once for each instruction set includes itself, and must stay apart.
function(arena_keep_kernels_apart name)
  get_target_property(sources ${name} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")  # generated .cc files don't exist yet
  foreach(source IN LISTS sources)
    file(STRINGS ${source} kernel REGEX "define HWY_TARGET_INCLUDE")
    if(kernel)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endfunction()

function(arena_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES")
  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  # For the Python extension. The second flag keeps the inlining that the first would forbid.
  target_compile_options(${name} PRIVATE -fPIC -fno-semantic-interposition)
  cmake_language(EVAL CODE "cmake_language(DEFER CALL arena_keep_kernels_apart ${name})")
endfunction()

function(arena_program name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES")
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_USES})
  install(TARGETS ${name})
endfunction()
