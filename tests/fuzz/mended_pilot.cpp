#include "tests/fuzz/mended_pilot.hpp"

#include <utility>

#include "common/core/error.hpp"
#include "common/pilot/learners.hpp"
#include "common/pilot/pilot_file.hpp"
#include "proto/pilot.pb.h"

namespace arena::fuzz {

std::string mended_pilot(std::string_view bytes) {
  constexpr std::uint32_t kMostNeurons = 70;
  proto::PilotFile in;
  proto::PilotDescription description;
  if (!in.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) ||
      !description.ParseFromString(in.description()) || description.layers().empty()) {
    throw Error("beyond mending");
  }
  PilotFile file{description.game()};
  Design& design = file.pilot.design;
  const auto copy_ports = [](const auto& from, std::vector<Port>& to) {
    for (const auto& port : from) to.push_back({port.channel(), port.scale(), port.offset()});
  };
  copy_ports(description.inputs(), design.inputs);
  copy_ports(description.outputs(), design.outputs);
  for (int width = description.inputs_size(); const auto& layer : description.layers()) {
    const int neurons = static_cast<int>(layer.outputs() % kMostNeurons);
    const auto activation = static_cast<unsigned>(layer.activation()) %
                            proto::PilotDescription::Layer::Activation_ARRAYSIZE;
    design.layers.push_back({std::exchange(width, neurons), neurons, layer.biased(),
                             static_cast<Activation>(activation), layer.alpha()});
  }
  design.layers.back().outputs = description.outputs_size();
  design.decision_ticks = static_cast<int>(description.decision_ticks());
  design.learner = find_learner(description.learner());
  design.learning_rate = description.learning_rate();
  check_design(design);
  if (design.parameters() > kMostFuzzedWeights) throw Error("too slow to fly");
  file.pilot.weights.assign(in.weights().begin(), in.weights().end());
  file.pilot.weights.resize(design.parameters(), 0.5f);
  file.pilot.momentum.assign(in.momentum().begin(), in.momentum().end());
  if (!in.momentum().empty()) file.pilot.momentum.resize(design.parameters());
  return encode_pilot(file);
}

}  // namespace arena::fuzz
