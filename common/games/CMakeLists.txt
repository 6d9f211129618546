arena_library(arena_games SOURCES calls.cpp catalogue.cpp chase.cpp saucer.cpp USES arena_sim)
