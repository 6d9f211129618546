arena_library(arena_pilot
  SOURCES choice.cpp crew.cpp dense.cpp learners.cpp memo.cpp net_bank.cpp wiring.cpp
  USES arena_core)
