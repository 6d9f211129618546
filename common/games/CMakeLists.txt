arena_library(arena_games SOURCES calls.cpp catalogue.cpp chase.cpp drawing.cpp race/field.cpp race/race.cpp saucer.cpp USES arena_sim)
target_sources(arena_games PRIVATE solo_game.cpp lander/flight.cpp lander/lander.cpp lander/looks.cpp)
