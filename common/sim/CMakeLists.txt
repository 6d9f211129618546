arena_library(arena_sim SOURCES game.cpp stage.cpp thruster.cpp USES arena_core)
