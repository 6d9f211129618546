// Clocks for benchmarks that time several things in turn.
#pragma once

#include <chrono>
#include <ctime>

namespace arena::bench {

// Of all threads together.
template <class Work>
double cpu_nanoseconds(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) * 1e9 / CLOCKS_PER_SEC;
}

template <class Work>
double real_nanoseconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace arena::bench
