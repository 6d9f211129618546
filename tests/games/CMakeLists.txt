arena_test(game_tests
  SOURCES
    chase_test.cpp
    contract_test.cpp
    duel_test.cpp
    flapper_test.cpp
    harvest_test.cpp
    lander_test.cpp
    maze_test.cpp
    race_test.cpp
  USES arena_games arena_stock arena_test_support arena_train nlohmann_json::nlohmann_json)
