arena_library(arena_connection SOURCES client.cpp destination.cpp USES arena_net arena_wire)
