// Cheap seeded randomness for decoration.
#pragma once

#include <cstdint>
#include <random>

namespace arena::viewer {

class Dice {
 public:
  explicit Dice(std::uint32_t seed) : engine_(seed) {}

  float between(float low, float high) {
    return std::uniform_real_distribution<float>(low, high)(engine_);
  }

 private:
  std::minstd_rand engine_;
};

}  // namespace arena::viewer
