#include "client/viewer/panels/net_diagram.hpp"

#include <fmt/core.h>

#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

constexpr float kWidestGap = 34;              // between neurons
constexpr std::size_t kMostConnections = 70;  // into one layer; more would be a blur

struct Column {
  Column(Rect room, const Inspection& inspection, std::size_t layer) {
    const auto neurons = static_cast<float>(inspection.layers[layer].values.size());
    gap = std::min(room.height() / std::max(neurons, 1.F), kWidestGap);
    top = {room.low.x + room.width() * static_cast<float>(layer) /
                            static_cast<float>(inspection.layers.size() - 1),
           room.centre().y - gap * (neurons - 1) / 2};
  }
  Point at(std::size_t neuron) const { return top + Point{0, gap * static_cast<float>(neuron)}; }
  bool labelled() const { return gap >= line_height(Font::small) - 2; }

  Point top;
  float gap;
};

void draw_connections(const Column& from, const Column& to, const std::vector<float>& inputs,
                      const std::vector<float>& weights) {
  std::vector<std::pair<float, std::size_t>> strongest;
  for (std::size_t index = 0; index < weights.size(); ++index) {
    const float activity = std::min(std::abs(inputs[index % inputs.size()]), 1.F);
    strongest.emplace_back(std::abs(weights[index]) * (0.25F + 0.75F * activity), index);
  }
  std::ranges::sort(strongest, std::greater());
  strongest.resize(std::min(strongest.size(), kMostConnections));
  for (const auto& [signal, index] : strongest) {
    stroke(from.at(index % inputs.size()), to.at(index / inputs.size()),
           fade(signed_colour(weights[index]), 0.06F + 0.75F * signal * signal));
  }
}

void draw_neuron(Point centre, float radius, float value, Rgba lit) {
  disc(centre, radius + 1, mix(colour::kEdge, lit, 0.3F));
  disc(centre, radius, mix(colour::kPanel, lit, std::abs(value)));
}

}  // namespace

Rgba signed_colour(float value) {
  return value >= 0 ? colour::kBlue : 0xff8a6bff;
}

float widest(const std::vector<std::string>& names) {
  float width = 0;
  for (const std::string& name : names) width = std::max(width, text_width(name, Font::small));
  return std::min(width, 86.F);
}

Rgba output_colour(const Stage& stage, const std::string& name) {
  const auto nozzle = std::ranges::find(stage.nozzles, name, &Stage::Nozzle::name);
  return nozzle == stage.nozzles.end() ? colour::kText : nozzle->colour;
}

void show_net(Rect room, const Inspection& inspection, const Stage& stage) {
  const auto& layers = inspection.layers;
  std::string shape;
  for (const auto& layer : layers)
    shape += fmt::format("{}{}", shape.empty() ? "" : " – ", layer.size);
  heading(room, "NEURAL NET", shape);

  const auto is_cut = [](const Inspection::Layer& layer) {
    return layer.size > layer.values.size();
  };
  if (std::ranges::any_of(layers, is_cut)) {
    write(room.cut_bottom(18), "Of a wide layer, only the first neurons", Font::small,
          fade(colour::kMuted, 0.7F), Align::centre);
  }
  const auto label_width = [&](std::size_t layer, const std::vector<std::string>& names) {
    return Column(room, inspection, layer).labelled() ? widest(names) : 0;
  };
  const Rect input_names = room.cut_left(label_width(0, inspection.input_names));
  const Rect output_names = room.cut_right(label_width(layers.size() - 1, inspection.output_names));
  room.cut_left(13);
  room.cut_right(13);
  for (std::size_t layer = 1; layer < layers.size(); ++layer) {
    draw_connections({room, inspection, layer - 1}, {room, inspection, layer},
                     layers[layer - 1].values, layers[layer].weights);
  }
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    const Column column(room, inspection, layer);
    const bool is_output = layer + 1 == layers.size();
    for (std::size_t neuron = 0; neuron < layers[layer].values.size(); ++neuron) {
      const float value = layers[layer].values[neuron];
      const Point centre = column.at(neuron);
      draw_neuron(centre, std::clamp(column.gap * 0.32F, 1.2F, 6.F), value,
                  is_output ? output_colour(stage, inspection.output_names[neuron])
                            : mix(signed_colour(value), colour::kWhite, 0.45F));
      if (!column.labelled()) continue;
      const auto beside = [&](Rect names) {
        return Rect{{names.low.x, centre.y}, {names.high.x, centre.y}};
      };
      if (layer == 0)
        write(beside(input_names), inspection.input_names[neuron], Font::small, colour::kMuted,
              Align::right);
      if (is_output)
        write(beside(output_names), inspection.output_names[neuron], Font::small, colour::kMuted);
    }
  }
}

}  // namespace arena::viewer
