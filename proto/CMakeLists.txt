arena_library(arena_proto SOURCES frame.proto league.proto pilot.proto recording.proto session.proto store.proto
              USES protobuf::libprotobuf)
protobuf_generate(TARGET arena_proto)
target_include_directories(arena_proto SYSTEM PUBLIC ${PROJECT_BINARY_DIR})
target_compile_options(arena_proto PRIVATE -w)
set_target_properties(arena_proto PROPERTIES UNITY_BUILD OFF)
