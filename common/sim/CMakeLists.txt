arena_library(arena_sim SOURCES game.cpp grid.cpp stage.cpp thruster.cpp walls.cpp USES arena_core)
# Its loops over ships are only vectorised at this level.
set_source_files_properties(thruster.cpp PROPERTIES COMPILE_OPTIONS -O3)
