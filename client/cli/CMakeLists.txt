arena_program(arena
  SOURCES control.cpp games.cpp login.cpp main.cpp progress.cpp remote.cpp report.cpp simulate.cpp
          watch.cpp
  USES arena_connection arena_games arena_match arena_program nlohmann_json::nlohmann_json)
