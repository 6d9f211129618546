arena_library(arena_match SOURCES dice.cpp match.cpp squad.cpp threads.cpp
              USES arena_sim arena_pilot TBB::tbb)
