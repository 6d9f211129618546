arena_library(arena_match SOURCES dice.cpp match.cpp squad.cpp state_visitors.cpp threads.cpp
              USES arena_sim arena_pilot TBB::tbb)
