arena_library(arena_pilot
  SOURCES choice.cpp crew.cpp dense.cpp descent.cpp learners.cpp memo.cpp net_bank.cpp
          pilot_file.cpp wiring.cpp
  USES arena_core)
target_link_libraries(arena_pilot PRIVATE arena_proto)
