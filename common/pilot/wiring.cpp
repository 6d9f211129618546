#include "common/pilot/wiring.hpp"

#include "common/core/text.hpp"

namespace arena {
namespace {

constexpr int kMostKeys = 255;

// The first set with this input, unless one that is needed anyway has it.
SensorMask with_input(SensorMask needed, int input, const Channels& channels) {
  SensorMask offering = 0;
  for (std::size_t set = 0; set < channels.sensor_sets.size(); ++set) {
    if (std::ranges::count(channels.sensor_sets[set].inputs, input) > 0) offering |= 1U << set;
  }
  return (needed & offering) != 0 ? needed : needed | (1U << std::countr_zero(offering));
}

int index_of(std::string_view what, const Port& port, const std::vector<Channel>& channels) {
  return static_cast<int>(&choose_named(what, port.channel, channels) - channels.data());
}

}  // namespace

Wiring::Wiring(const Design& design, const Channels& channels) {
  for (const Port& port : design.inputs) {
    if (port.channel == kZeroChannel) {
      inputs.push_back({0, 0, port.offset, 0});
      continue;
    }
    const int channel = index_of("input channel", port, channels.inputs);
    const int levels = channels.inputs[channel].levels;
    inputs.push_back({channel, port.scale, port.offset, static_cast<float>(keys * (levels - 1))});
    keys = keys * levels <= kMostKeys ? keys * levels : 0;
    sensors = with_input(sensors, channel, channels);
  }
  for (int output = 0; const Port& port : design.outputs) {
    if (port.channel == kGateChannel) {
      gate = output++;
      continue;
    }
    const int channel = index_of("action channel", port, channels.actions);
    const Channel& action = channels.actions[channel];
    drives.push_back({output++, channel, port.scale, port.offset, action.low, action.high});
  }
}

}  // namespace arena
