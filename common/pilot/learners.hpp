// The learners: the net that each starts with, and the rule that it learns by.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/core/random.hpp"
#include "common/core/signals.hpp"
#include "common/pilot/pilot.hpp"

namespace arena {

inline constexpr float kMomentum = 0.9f;
inline constexpr float kExploringShare = 0.3f;

// What a tick must beat to be learned from.
enum class Yardstick {
  last_tick,   // any tick may learn; one that didn't explore only carries on by momentum
  own_action,  // only an exploring tick may
};

struct Rule {
  std::string name;
  Yardstick yardstick;
  float idle_share;  // of exploring ticks, which remember the random action but don't take it
};

// In the order of Learner.
const std::vector<Rule>& learning_rules();
const Rule& rule_of(Learner learner);
Learner find_learner(std::string_view name);

Design learner_design(Learner learner, const Channels& channels, const SensorSet& sensors);

// A modular pilot is one net whose hidden layer is split evenly among the outputs. This visits the
// weights of the `last` layer that would join one output to another's neurons. They are always 0.
template <class Visit>
void for_each_crossing(const Layer& last, const Visit& visit) {
  const int neurons = last.inputs / last.outputs;
  for (int output = 0; output < last.outputs; ++output) {
    for (int input = 0; input < output * neurons; ++input) visit(output, input);
    for (int input = (output + 1) * neurons; input < last.inputs; ++input) visit(output, input);
  }
}

// The modular pilot whose output i is flown by the module that does so in `parts[i]`.
Pilot assemble_modules(std::span<const Pilot> parts);

// The weights that a learner of this design is born with.
std::vector<float> newborn_weights(const Design& design, Random random);

}  // namespace arena
