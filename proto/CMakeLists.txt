arena_library(arena_proto SOURCES frame.proto session.proto USES protobuf::libprotobuf)
protobuf_generate(TARGET arena_proto IMPORT_DIRS ${PROJECT_SOURCE_DIR}
                  PROTOC_OUT_DIR ${PROJECT_BINARY_DIR})
target_include_directories(arena_proto SYSTEM PUBLIC ${PROJECT_BINARY_DIR})
