#include "server/inspection.hpp"

#include <cmath>

#include "server/message.hpp"

namespace arena {
namespace {

constexpr int kNeuronsShown = 24;

std::string shown_weights(const Layer& layer, std::span<const float> weights) {
  std::vector<float> shown;
  float largest = 1e-9f;
  for (int neuron = 0; neuron < std::min(layer.outputs, kNeuronsShown); ++neuron) {
    for (int input = 0; input < std::min(layer.inputs, kNeuronsShown); ++input) {
      largest =
          std::max(largest, std::abs(shown.emplace_back(weights[neuron * layer.fan_in() + input])));
    }
  }
  std::string bytes;
  for (const float weight : shown)
    bytes += static_cast<char>(std::lround(127 * (weight / largest)));
  return bytes;
}

void describe_net(const Match& match, int ship, proto::Inspection& out) {
  const Pilot pilot = match.pilot(ship);
  for (const Port& port : pilot.design.inputs) out.add_input_names(port.channel);
  for (const Port& port : pilot.design.outputs) out.add_output_names(port.channel);
  for (const std::vector<float>& values : match.activations(ship)) {
    proto::Inspection::Layer& layer = *out.add_layers();
    layer.set_size(values.size());
    layer.mutable_values()->Add(values.begin(),
                                values.begin() + std::min<int>(values.size(), kNeuronsShown));
  }
  std::span<const float> weights = pilot.weights;
  for (int index = 1; const Layer& layer : pilot.design.layers) {
    out.mutable_layers(index++)->set_weights(shown_weights(layer, weights));
    weights = weights.subspan(layer.parameters());
  }
}

}  // namespace

net::Bytes inspect(const LiveArena& arena, int ship, std::int64_t time_ms) {
  proto::ServerMessage message;
  proto::Inspection& out = *message.mutable_inspection();
  out.set_ship(ship);
  out.set_time_ms(time_ms);
  out.set_learning(arena.match().learning(ship));
  for (const Gauge& gauge : arena.match().game().gauges(ship)) {
    proto::Inspection::Gauge& each = *out.add_gauges();
    each.set_label(gauge.label);
    each.set_value(gauge.value);
    each.set_unit(gauge.unit);
  }
  describe_net(arena.match(), ship, out);
  for (const float rate : arena.curves().curve(ship)) out.add_curve(rate);
  out.set_curve_window_seconds(arena.curves().window_seconds());
  return encoded(message);
}

}  // namespace arena
