arena_library(arena_hosting
  SOURCES arenas.cpp data_folder.cpp feed.cpp hub.cpp inspection.cpp learning_curves.cpp
          line_up.cpp live_arena.cpp metrics.cpp outbox.cpp requests.cpp server.cpp session.cpp
          settings.cpp simulation_thread.cpp
  USES arena_games arena_match arena_net arena_wire spdlog::spdlog prometheus-cpp::core)
target_link_libraries(arena_hosting PRIVATE tomlplusplus::tomlplusplus)

arena_program(arena-server SOURCES main.cpp USES arena_hosting arena_program)
