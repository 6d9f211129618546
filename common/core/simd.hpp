// What every thread that runs kernels needs to know and set.
#pragma once

#include <cstdint>

namespace arena {

// The instruction set that kernels run on, as a Highway target and by name.
std::int64_t simd_target();
const char* simd_target_name();

// Treats denormal floats as zero on this thread while it lives. Decaying momentum would otherwise
// run many times slower, and results would depend on the mode that a thread happened to have.
class FlushDenormals {
 public:
  FlushDenormals();
  ~FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

 private:
  std::uint64_t previous_;
};

}  // namespace arena
