arena_library(arena_match
  SOURCES commands.cpp crews.cpp dice.cpp inspection.cpp match.cpp squad.cpp state_visitors.cpp
          threads.cpp
  USES arena_sim arena_pilot TBB::tbb)
