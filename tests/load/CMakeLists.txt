add_executable(arena-load
  audience.cpp
  bare_server.cpp
  fan_out.cpp
  gauges.cpp
  latency.cpp
  main.cpp
  pests.cpp
  regulars.cpp
  soak.cpp
  uploader.cpp
  zooms.cpp)
target_link_libraries(arena-load PRIVATE
  arena_games arena_match arena_program arena_test_support OpenSSL::Crypto)
set_target_properties(arena-load PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(arena-load arena-server)

# Too short to judge the tick rate or growth, so it checks only that no spectator is let down.
add_test(NAME Soak.ServesEverySpectatorAmongPests COMMAND arena-load soak --seconds 4 --spectators 80)
add_dependencies(arena_tests arena-load)
set_tests_properties(Soak.ServesEverySpectatorAmongPests PROPERTIES TIMEOUT 300)
