arena_library(arena_contest SOURCES ratings.cpp replay.cpp series.cpp tournament.cpp
              USES arena_match arena_wire)
