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
  // How many values the inputs can take together, if so few that a byte tells them apart, or else
  // 0.
  int keys = 1;
};

}  // namespace arena
