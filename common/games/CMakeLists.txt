# A game's files need no line here.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
arena_library(arena_games SOURCES ${sources} USES arena_sim)
# A square root that may set errno makes `outcome` return through the stack, at four times the cost.
target_compile_options(arena_games PRIVATE -fno-math-errno)
