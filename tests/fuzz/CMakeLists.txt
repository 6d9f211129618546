file(GLOB targets CONFIGURE_DEPENDS *_target.cpp)
arena_library(arena_fuzz_targets
  SOURCES bad_server.cpp flight.cpp mended_pilot.cpp parts.cpp plain_frames.cpp target.cpp ${targets}
  USES arena_hosting arena_test_models arena_test_support arena_viewer_window PkgConfig::zstd)
arena_library(arena_fuzz_mutator SOURCES mutator.cpp USES protobuf::libprotobuf)

arena_test(fuzz_tests SOURCES findings_test.cpp targets_test.cpp USES arena_fuzz_mutator arena_fuzz_targets)

# Compiled in every build, so that it can't rot, though only libFuzzer has a use for it.
add_library(arena_fuzz_main OBJECT main.cpp)
target_link_libraries(arena_fuzz_main PUBLIC arena_fuzz_mutator arena_fuzz_targets)
if(ARENA_FUZZ)
  add_executable(arena-fuzz)
  target_link_libraries(arena-fuzz PRIVATE arena_fuzz_main)
  target_link_options(arena-fuzz PRIVATE -fsanitize=fuzzer)
  # The fuzzer should explore the product, and spend no time on watching itself.
  foreach(own arena_fuzz_main arena_fuzz_mutator)
    target_compile_options(${own} PRIVATE -fno-sanitize=all)
  endforeach()
  target_compile_options(arena_fuzz_targets PRIVATE -fno-sanitize=fuzzer-no-link)
else()
  target_compile_options(arena_fuzz_targets PRIVATE -O0)
endif()
