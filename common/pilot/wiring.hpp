// A design's ports, resolved against the channels of one game.
#pragma once

#include <optional>
#include <vector>

#include "common/core/signals.hpp"
#include "common/pilot/pilot.hpp"

namespace arena {

struct Wiring {
  struct Input {
    int channel;
    float scale;
    float offset;
    float key_weight;  // its share in a number that tells all possible inputs apart
  };
  struct Drive {
    int output;
    int channel;
    float scale;
    float offset;
    float low;
    float high;
  };

  // Throws if the game lacks a channel.
  Wiring(const Design& design, const Channels& channels);

  std::vector<Input> inputs;
  std::vector<Drive> drives;
  std::optional<int> gate;
  SensorMask sensors = 0;
  // Whether the inputs can take so few values that a byte tells them apart.
  bool keyed = true;
};

}  // namespace arena
