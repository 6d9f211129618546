arena_library(arena_match
  SOURCES commands.cpp crews.cpp dice.cpp inspection.cpp match.cpp squad.cpp state_visitors.cpp
          threads.cpp
  USES arena_sim arena_pilot TBB::tbb)

# oneTBB's templates hand tasks over through its library, which TSan can't see into. The one file
# that has them goes unwatched, and tells TSan of each fork and join. The jobs are still watched.
if(ARENA_SANITIZERS STREQUAL "thread")
  set_source_files_properties(threads.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS ARENA_TSAN)
endif()
