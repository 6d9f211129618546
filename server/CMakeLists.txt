find_package(SQLiteCpp REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp league/*.cpp live/*.cpp sessions/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
arena_library(arena_hosting
  SOURCES ${sources}
  USES arena_contest arena_games arena_net arena_stock arena_train SQLiteCpp spdlog::spdlog
       prometheus-cpp::core)
target_link_libraries(arena_hosting PRIVATE tomlplusplus::tomlplusplus)

arena_program(arena-server SOURCES main.cpp USES arena_hosting arena_program)
