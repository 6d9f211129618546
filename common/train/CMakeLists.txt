arena_library(arena_train SOURCES evaluation.cpp evolution_strategy.cpp genetic_algorithm.cpp genome.cpp lessons.cpp
          personalities.cpp spokes.cpp style.cpp training.cpp
  USES arena_match)
