#include "common/train/genome.hpp"

#include <cmath>

#include "common/pilot/pilot_file.hpp"

namespace arena {

float bell(Random& random) {
  // The sum of four 16-bit numbers, centred and scaled.
  const std::uint64_t bits = random.bits();
  const auto sum = static_cast<int>((bits & 0xffff) + ((bits >> 16) & 0xffff) +
                                    ((bits >> 32) & 0xffff) + (bits >> 48));
  return static_cast<float>(sum - 2 * 0xffff) * (1.7320508f / 0x10000);
}

Genome::Genome(const GameInfo& game, const TrainingDefaults& settings) {
  Design& design = start_.design;
  design.decision_ticks = settings.decision_ticks;
  for (const int input : game.sensors(settings.sensors).inputs) {
    const Channel& channel = game.channels.inputs[input];
    design.inputs.push_back(channel.levels > 0 ? Port{channel.name, 2, -1} : Port{channel.name});
  }
  for (const Channel& action : game.channels.actions) {
    design.outputs.push_back({action.name, action.high - action.low, action.low});
  }
  int width = static_cast<int>(design.inputs.size());
  for (const int neurons : settings.hidden) {
    design.layers.push_back({std::exchange(width, neurons), neurons, true, Activation::tanh});
  }
  design.layers.push_back({width, static_cast<int>(design.outputs.size())});
  check_design(design);
}

Genome::Genome(Pilot start) : start_(std::move(start)) {
  // Evolution would join the modules.
  if (start_.design.learner == Learner::modular) start_.design.learner = Learner::quick;
}

Genes Genome::first_genes(Random random) const {
  if (!start_.weights.empty()) return start_.weights;
  Genes genes;
  for (const Layer& layer : start_.design.layers) {
    const float size = 1 / std::sqrt(static_cast<float>(layer.inputs));
    for (int i = 0; i < layer.parameters(); ++i) {
      genes.push_back(i % layer.fan_in() == layer.inputs ? 0 : size * bell(random));
    }
  }
  return genes;
}

Pilot Genome::express(std::span<const float> genes) const {
  return {start_.design, {genes.begin(), genes.end()}};
}

std::vector<Pilot> Genome::express_all(std::span<const Genes> population) const {
  std::vector<Pilot> pilots;
  pilots.reserve(population.size());
  for (const Genes& genes : population) pilots.push_back(express(genes));
  return pilots;
}

}  // namespace arena
