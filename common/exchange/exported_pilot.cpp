#include "common/exchange/exported_pilot.hpp"

#include <cmath>
#include <numeric>

#include "common/core/error.hpp"
#include "common/pilot/wiring.hpp"

namespace arena::exchange {
namespace {

void add_port(ExportedPilot::Ports& ports, const Channel& channel, float scale, float offset) {
  ports.channels.push_back(channel);
  ports.scales.push_back(scale);
  ports.offsets.push_back(offset);
}

// Takes the `neurons` in that order. `feeds` are the ports of a first layer, and else empty.
ExportedPilot::Dense dense_layer(const Layer& layer, const float* parameters,
                                 const std::vector<int>& neurons, std::span<const Port> feeds) {
  ExportedPilot::Dense dense{layer};
  for (const int neuron : neurons) {
    const float* const row = parameters + neuron * layer.fan_in();
    float bias = layer.biased ? row[layer.inputs] : 0;
    for (int input = 0; input < layer.inputs; ++input) {
      if (!feeds.empty() && feeds[input].channel == kZeroChannel) {
        bias += row[input] * feeds[input].offset;
      } else {
        dense.weights.push_back(row[input]);
      }
    }
    if (!std::isfinite(bias)) throw Error("a bias of the pilot is too large to export");
    dense.biases.push_back(bias);
  }
  dense.layer.inputs = static_cast<int>(dense.weights.size() / neurons.size());
  return dense;
}

}  // namespace

ExportedPilot::ExportedPilot(const Pilot& pilot, const GameInfo& game)
    : game(game.name),
      ticks_per_second(game.ticks_per_second),
      decision_ticks(pilot.design.decision_ticks) {
  const Design& design = pilot.design;
  const Wiring wiring(design, game.channels);
  for (std::size_t i = 0; const Wiring::Input& input : wiring.inputs) {
    if (design.inputs[i++].channel == kZeroChannel) continue;
    add_port(inputs, game.channels.inputs[input.channel], input.scale, input.offset);
  }
  std::vector<int> output_order;
  for (const Wiring::Drive& drive : wiring.drives) {
    add_port(actions, game.channels.actions[drive.channel], drive.scale, drive.offset);
    output_order.push_back(drive.output);
  }
  if (inputs.size() == 0 || actions.size() == 0) {
    throw Error("a pilot must read a channel and drive one to be exported");
  }
  gated = wiring.gate.has_value();
  if (gated) output_order.push_back(*wiring.gate);

  const float* parameters = pilot.weights.data();
  for (const Layer& layer : design.layers) {
    std::vector<int> in_order(layer.outputs);
    std::iota(in_order.begin(), in_order.end(), 0);
    layers.push_back(dense_layer(layer, parameters,
                                 &layer == &design.layers.back() ? output_order : in_order,
                                 layers.empty() ? design.inputs : std::span<const Port>()));
    parameters += layer.parameters();
  }
}

}  // namespace arena::exchange
