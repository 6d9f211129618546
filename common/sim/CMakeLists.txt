arena_library(arena_sim SOURCES game.cpp grid.cpp stage.cpp thruster.cpp walls.cpp USES arena_core)
