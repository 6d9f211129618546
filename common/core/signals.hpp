// All that passes between a game and its pilots: named channels of numbers.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "common/core/batch.hpp"

namespace arena {

struct Channel {
  std::string name;
  std::string meaning;
  float low = 0;  // actions are clipped to this range
  float high = 1;
  int levels = 0;  // if set, an input only takes this many evenly spaced values from 0 to 1
};

// Inputs that a game works out together.
struct SensorSet {
  std::string name;
  std::vector<int> inputs;
};

// Bit i stands for sensor set i.
using SensorMask = std::uint32_t;

struct Channels {
  std::vector<Channel> inputs;
  std::vector<SensorSet> sensor_sets;
  std::vector<Channel> actions;
};

// One tick's values for one batch, by slot.
struct Signals {
  using Column = std::array<float, kBatchShips + kGroup>;

  void fit(const Channels& channels) {
    inputs.grow(channels.inputs.size());
    for (Columns* each : {&actions, &proposed}) {
      each->grow(channels.actions.size());
      each->clear(channels.actions.size());
    }
  }

  Columns inputs;
  Columns actions;
  // What exploring pilots would have done otherwise.
  Columns proposed;
  // What learners learn from: how the distance to the goal changed, and how it would have.
  alignas(32) Column change{};
  alignas(32) Column proposed_change{};
  // 32 random bits for each ship.
  alignas(32) std::array<std::uint32_t, kBatchShips + kGroup> dice{};
};

}  // namespace arena
