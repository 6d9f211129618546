# The flags of the asan, ubsan, tsan and fuzz presets. Other builds get nothing from here.

set(ARENA_SANITIZERS "" CACHE STRING "What clang's -fsanitize= is given")
option(ARENA_FUZZ "Instrument everything for libFuzzer, and build arena-fuzz" OFF)

if(ARENA_SANITIZERS)
  # Quick to compile and to run, with a file and a line for every frame of a report.
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only -fno-omit-frame-pointer")
  add_compile_options(-fsanitize=${ARENA_SANITIZERS} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${ARENA_SANITIZERS} -fuse-ld=lld)
  # An index past a vector's size but within its capacity is invisible to the sanitizers.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
if(ARENA_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()
