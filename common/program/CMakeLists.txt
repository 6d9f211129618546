arena_library(arena_program SOURCES command_line.cpp USES arena_core)
target_link_libraries(arena_program PRIVATE CLI11::CLI11 protobuf::libprotobuf)
target_compile_definitions(arena_program PRIVATE ARENA_VERSION="${PROJECT_VERSION}")
# Arguments are parsed once, and optimising the parser would double its compile time.
target_compile_options(arena_program PRIVATE -O0)
