arena_library(arena_wire
  SOURCES codebook.cpp frame_codec.cpp frame_header.cpp packing.cpp recording.cpp sight.cpp
          sight_decoder.cpp sight_encoder.cpp stage_codec.cpp summary.cpp tile.cpp tile_encoder.cpp
          tiling.cpp
  USES arena_sim arena_proto)
target_link_libraries(arena_wire PRIVATE PkgConfig::zstd)
