// Random numbers that depend only on their keys, never on the order in which ships are visited.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace arena {

// Keeps the numbers drawn for different ends apart.
enum class Purpose : std::uint64_t {
  weights,
  dice,
  world,
  start,
  target,
  practice,
  training,
  validation,
  mutation,
  evaluation
};

// SplitMix64.
class Random {
 public:
  template <class... Keys>
  Random(std::uint64_t seed, Purpose purpose, Keys... keys) : state_(seed) {
    for (const auto key :
         {static_cast<std::uint64_t>(purpose), static_cast<std::uint64_t>(keys)...}) {
      state_ = bits() ^ key;
    }
  }

  std::uint64_t bits() {
    std::uint64_t x = state_ += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
  }

  // In [low, high).
  float uniform(float low, float high) {
    return low + (high - low) * (static_cast<float>(bits() >> 41) * 0x1p-23f);
  }

  // In [0, count).
  int below(int count) { return static_cast<int>(((bits() >> 32) * count) >> 32); }

 private:
  std::uint64_t state_;
};

}  // namespace arena
