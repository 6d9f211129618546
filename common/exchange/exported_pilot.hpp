// A pilot as both export formats present it: raw channel values in, clipped actions out.
#pragma once

#include "common/pilot/pilot.hpp"
#include "common/sim/game.hpp"

namespace arena::exchange {

// All of its text comes from the game. None comes from the pilot's file, which may be a stranger's.
struct ExportedPilot {
  struct Ports {
    std::vector<Channel> channels;
    std::vector<float> scales;
    std::vector<float> offsets;

    int size() const { return static_cast<int>(channels.size()); }
    // One field of each channel.
    template <class Field>
    std::vector<Field> each(Field Channel::* field) const {
      std::vector<Field> values;
      values.reserve(channels.size());
      for (const Channel& channel : channels) values.push_back(channel.*field);
      return values;
    }
  };
  struct Dense {
    Layer layer;
    std::vector<float> weights;  // neuron by neuron
    std::vector<float> biases;
  };

  // Throws unless the pilot can play the game.
  ExportedPilot(const Pilot& pilot, const GameInfo& game);

  std::string game;
  int ticks_per_second;
  int decision_ticks;
  Ports inputs;  // without the constant ones, which are in the first biases
  Ports actions;
  bool gated = false;  // if so, the last layer has the gate after the actions
  std::vector<Dense> layers;
};

}  // namespace arena::exchange
