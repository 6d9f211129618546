arena_library(arena_test_models SOURCES models.cpp seat.cpp USES arena_exchange GTest::gmock)
target_compile_options(arena_test_models PRIVATE -O0)

arena_test(exchange_tests
  SOURCES
    command_test.cpp
    export_test.cpp
    external_weights_test.cpp
    forms_test.cpp
    layering_test.cpp
    refusals_test.cpp
  USES
    arena_games
    arena_test_models
    arena_test_support
    nlohmann_json::nlohmann_json)
add_dependencies(exchange_tests arena)
target_compile_definitions(exchange_tests PRIVATE ARENA_COMPILER="${CMAKE_CXX_COMPILER}")

# For scripts/check-onnx.
add_executable(pilot_probe pilot_probe.cpp seat.cpp)
target_link_libraries(pilot_probe PRIVATE arena_games arena_stock)
set_target_properties(pilot_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
