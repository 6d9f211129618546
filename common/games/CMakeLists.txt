arena_library(arena_games SOURCES calls.cpp catalogue.cpp chase.cpp drawing.cpp race/field.cpp race/race.cpp saucer.cpp USES arena_sim)
