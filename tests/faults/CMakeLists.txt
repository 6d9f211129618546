arena_test(fault_tests
  SOURCES ageing_test.cpp clock_test.cpp connection_test.cpp damage_test.cpp disk_test.cpp
          kill_test.cpp league_limits_test.cpp ${PROJECT_SOURCE_DIR}/client/cli/remote.cpp
  USES arena_hosting arena_program arena_test_support nlohmann_json::nlohmann_json)
add_dependencies(fault_tests arena arena-server)

# For scripts/check-network.
if(ARENA_VIEWER)
  add_executable(bad-link EXCLUDE_FROM_ALL bad_link.cpp)
  target_link_libraries(bad-link PRIVATE arena_program)
  add_executable(playback-probe EXCLUDE_FROM_ALL playback_probe.cpp)
  target_link_libraries(playback-probe PRIVATE arena_program arena_viewer_model)
endif()
