arena_library(arena_games SOURCES calls.cpp catalogue.cpp chase.cpp drawing.cpp saucer.cpp USES arena_sim)
target_sources(arena_games PRIVATE
  solo_game.cpp
  duel/bouts.cpp duel/duel.cpp
  maze/corridors.cpp maze/layout.cpp maze/maze.cpp maze/scenery.cpp
  race/field.cpp race/race.cpp
  flapper/flapper.cpp flapper/looks.cpp
  harvest/field.cpp harvest/harvest.cpp harvest/looks.cpp harvest/scanners.cpp
  lander/flight.cpp lander/lander.cpp lander/looks.cpp)
# A square root that may set errno makes `outcome` return through the stack, at four times the cost.
set_source_files_properties(chase.cpp PROPERTIES COMPILE_OPTIONS -fno-math-errno)
