find_package(benchmark REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

# The peer gets every advantage: this machine's own instructions, fused multiply-add included.
arena_library(eigen_peer SOURCES eigen_peer.cpp USES Eigen3::Eigen)
target_compile_options(eigen_peer PRIVATE -O3 -march=native -ffp-contract=fast -DNDEBUG)

find_library(FANN_LIBRARY floatfann REQUIRED)
arena_library(fann_peer SOURCES fann_peer.cpp USES ${FANN_LIBRARY})

add_executable(arena-bench
  codec_bench.cpp
  lander_bench.cpp
  recording_bench.cpp
  tick_bench.cpp
  training_bench.cpp)
target_link_libraries(arena-bench PRIVATE
  arena_games arena_stock arena_train arena_wire eigen_peer fann_peer benchmark::benchmark_main)
