find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

arena_library(arena_test_support SOURCES support/process.cpp support/raw_socket.cpp USES arena_connection)
target_compile_definitions(arena_test_support PRIVATE
  ARENA_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
  ARENA_TEST_DATA_DIR="${CMAKE_CURRENT_SOURCE_DIR}/data")

# All that ctest needs, without the benchmarks.
add_custom_target(arena_tests)

function(arena_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES")
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE ${ARG_USES} GTest::gmock_main)
  # Tests spend their time in the code under test, and compile three times faster this way.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  add_dependencies(arena_tests ${name})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

add_subdirectory(exchange)

if(ARENA_VIEWER)
  add_subdirectory(fuzz)
  add_subdirectory(viewer)
endif()

arena_test(common_tests
  SOURCES contest/contest_test.cpp pilot/dense_test.cpp pilot/pilot_file_test.cpp
          train/training_test.cpp wire/frame_codec_test.cpp wire/sight_codec_test.cpp
          wire/sight_test.cpp
  USES arena_contest arena_games arena_stock arena_test_support arena_train)
arena_test(server_tests
  SOURCES server/live_arena_test.cpp server/moderation_test.cpp server/settings_test.cpp
          server/streaming_test.cpp
  USES arena_hosting arena_test_support)
arena_test(program_tests
  SOURCES cli/csv_test.cpp e2e/hosting_test.cpp e2e/league_test.cpp e2e/local_test.cpp
  USES arena_csv arena_test_support nlohmann_json::nlohmann_json)
add_dependencies(program_tests arena arena-server)
arena_test(net_tests SOURCES net/link_test.cpp net/origin_test.cpp USES arena_test_support)
add_subdirectory(faults)
add_subdirectory(games)
add_subdirectory(bench)
add_subdirectory(load)
