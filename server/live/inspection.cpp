#include "server/live/inspection.hpp"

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

Inspection inspect(const LiveArena& arena, int ship) {
  proto::ServerMessage message;
  proto::Inspection& out = *message.mutable_inspection();
  out.set_ship(ship);
  out.set_time_ms(arena.time_ms());
  out.set_learning(arena.match().learning(ship));
  for (const Gauge& gauge : arena.match().game().gauges(ship)) {
    proto::Inspection::Gauge& each = *out.add_gauges();
    each.set_label(gauge.label);
    each.set_value(gauge.value);
    each.set_unit(gauge.unit);
  }
  for (const Ray& ray : arena.match().game().rays(ship)) {
    proto::Inspection::Ray& each = *out.add_rays();
    each.set_x(ray.to.x);
    each.set_y(ray.to.y);
    each.set_rgba(ray.colour);
  }
  for (const float rate : arena.curves().curve(ship)) out.add_curve(rate);
  out.set_curve_window_seconds(arena.curves().window_seconds());
  const Guest* guest = arena.guests().of_ship(ship);
  if (guest && guest->driver != 0) {
    for (const float value : arena.match().senses(ship)) out.add_senses(value);
    return {encoded(message)};
  }
  Inspection inspection;
  if (guest && guest->hidden) {
    out.set_hidden(true);
    inspection = {nullptr, encoded(message), guest->owner};
    out.set_hidden(false);
  }
  describe_net(arena.match(), ship, out);
  inspection.whole = encoded(message);
  return inspection;
}

}  // namespace arena
