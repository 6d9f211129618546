arena_library(arena_wire SOURCES frame_codec.cpp packing.cpp recording.cpp stage_codec.cpp
              USES arena_sim arena_proto)
target_link_libraries(arena_wire PRIVATE PkgConfig::zstd)
