arena_library(arena_train SOURCES evaluation.cpp USES arena_match)
