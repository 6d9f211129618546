#include "common/pilot/learners.hpp"

#include "common/core/text.hpp"

namespace arena {
namespace {

constexpr int kModuleNeurons = 6;

std::vector<Port> input_ports(Learner learner, const Channels& channels, const SensorSet& sensors) {
  std::vector<Port> ports;
  bool stepped = true;
  for (const int input : sensors.inputs) {
    const Channel& channel = channels.inputs[input];
    stepped = stepped && channel.levels > 0;
    const bool centre = learner != Learner::classic && channel.levels > 0;
    ports.push_back(centre ? Port{channel.name, 2, -1} : Port{channel.name});
  }
  // The original experiments had a fifth input that was never connected.
  if (stepped) ports.push_back({kZeroChannel});
  return ports;
}

}  // namespace

const std::vector<Rule>& learning_rules() {
  static const std::vector<Rule> by_learner{{"classic", Yardstick::last_tick, 0.2f},
                                            {"quick", Yardstick::own_action, 0},
                                            {"modular", Yardstick::own_action, 0}};
  return by_learner;
}

const Rule& rule_of(Learner learner) {
  return learning_rules()[static_cast<int>(learner)];
}

Learner find_learner(std::string_view name) {
  return static_cast<Learner>(&choose_named("learner", name, learning_rules()) -
                              learning_rules().data());
}

Design learner_design(Learner learner, const Channels& channels, const SensorSet& sensors) {
  Design design{.inputs = input_ports(learner, channels, sensors), .learner = learner};
  for (const Channel& action : channels.actions) {
    design.outputs.push_back({action.name, action.high - action.low, action.low});
  }
  if (learner != Learner::modular) design.outputs.push_back({kGateChannel});
  const int inputs = static_cast<int>(design.inputs.size());
  const int outputs = static_cast<int>(design.outputs.size());
  switch (learner) {
    case Learner::classic:
      design.layers = {{inputs, 5, false}, {5, outputs, false}};
      design.learning_rate = 0.4f;
      break;
    case Learner::quick:
      design.layers = {{inputs, 18}, {18, 18}, {18, outputs}};
      design.learning_rate = 0.1f;
      break;
    case Learner::modular:
      design.layers = {{inputs, kModuleNeurons * outputs}, {kModuleNeurons * outputs, outputs}};
      design.learning_rate = 0.1f;
      break;
  }
  return design;
}

Pilot assemble_modules(std::span<const Pilot> parts) {
  Pilot whole{parts.front().design, parts.front().weights};
  const Layer& hidden = whole.design.layers.front();
  const Layer& last = whole.design.layers.back();
  const int module_weights = hidden.parameters() / last.outputs;
  for (int output = 0; output < last.outputs; ++output) {
    const auto take = [&](int first, int count) {
      std::copy_n(parts[output].weights.begin() + first, count, whole.weights.begin() + first);
    };
    take(output * module_weights, module_weights);
    take(hidden.parameters() + output * last.fan_in(), last.fan_in());
  }
  return whole;
}

std::vector<float> newborn_weights(const Design& design, Random random) {
  std::vector<float> weights(design.parameters());
  for (float& weight : weights) {
    weight = design.learner == Learner::classic ? random.uniform(0, 0.01f) : random.uniform(-2, 2);
  }
  if (design.learner == Learner::modular) {
    const Layer& last = design.layers.back();
    for_each_crossing(last, [&](int output, int input) {
      weights[design.layers.front().parameters() + output * last.fan_in() + input] = 0;
    });
  }
  return weights;
}

}  // namespace arena
