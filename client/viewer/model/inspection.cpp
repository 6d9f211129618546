#include "client/viewer/model/inspection.hpp"

#include <algorithm>

#include "client/viewer/model/geometry.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"
#include "proto/session.pb.h"

namespace arena::viewer {
namespace {

// More than a panel has room for.
constexpr int kMaxGauges = 8;
constexpr int kMaxLayers = 32;
constexpr int kMaxNeurons = 72;
constexpr int kMaxCurvePoints = 1024;
constexpr int kMaxRays = 256;

std::string read_text(std::string_view sent) {
  return printable(sent.substr(0, limits::kLabelBytes));
}

std::vector<float> read_numbers(const google::protobuf::RepeatedField<float>& sent, int limit) {
  std::vector<float> numbers(std::min(sent.size(), limit));
  std::transform(sent.begin(), sent.begin() + std::ssize(numbers), numbers.begin(), tame);
  return numbers;
}

std::vector<std::string> read_names(const google::protobuf::RepeatedPtrField<std::string>& sent,
                                    const Inspection::Layer& layer) {
  std::vector<std::string> names(layer.values.size());
  for (int index = 0; index < std::ssize(names) && index < sent.size(); ++index)
    names[index] = read_text(sent[index]);
  for (std::string& name : names) std::ranges::replace(name, '_', ' ');
  return names;
}

Inspection::Layer read_layer(const proto::Inspection::Layer& sent, std::size_t inputs) {
  Inspection::Layer layer{.size = sent.size(), .values = read_numbers(sent.values(), kMaxNeurons)};
  if (sent.weights().size() != inputs * sent.values_size()) return layer;
  for (std::size_t row = 0; row < layer.values.size(); ++row) {
    for (std::size_t column = 0; column < std::min<std::size_t>(inputs, kMaxNeurons); ++column) {
      const auto weight = static_cast<std::int8_t>(sent.weights()[row * inputs + column]);
      layer.weights.push_back(std::max(static_cast<float>(weight) / 127, -1.F));
    }
  }
  return layer;
}

}  // namespace

Inspection read_inspection(const proto::Inspection& message) {
  Inspection inspection{.time_ms = static_cast<double>(message.time_ms()),
                        .curve = read_numbers(message.curve(), kMaxCurvePoints),
                        .curve_window_seconds = tame(message.curve_window_seconds()),
                        .hidden = message.hidden()};
  for (const auto& ray : message.rays()) {
    if (inspection.rays.size() == kMaxRays) break;
    inspection.rays.push_back({{tame(ray.x()), tame(ray.y())}, ray.rgba()});
  }
  for (const auto& gauge : message.gauges()) {
    if (inspection.gauges.size() == kMaxGauges) break;
    inspection.gauges.push_back(
        {read_text(gauge.label()), tame(gauge.value()), read_text(gauge.unit())});
  }
  if (message.layers_size() < 2 || message.layers_size() > kMaxLayers) return inspection;
  std::size_t inputs = 0;
  for (const auto& layer : message.layers()) {
    inspection.layers.push_back(read_layer(layer, inputs));
    inputs = layer.values_size();
  }
  inspection.input_names = read_names(message.input_names(), inspection.layers.front());
  inspection.output_names = read_names(message.output_names(), inspection.layers.back());
  return inspection;
}

}  // namespace arena::viewer
