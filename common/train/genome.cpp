#include "common/train/genome.hpp"

#include <cmath>

#include "common/pilot/pilot_file.hpp"

namespace arena {
namespace {

constexpr float kFirstTiedSize = 0.3f;

Design new_design(const GameInfo& game, const TrainingDefaults& settings) {
  Design design;
  design.decision_ticks = settings.decision_ticks;
  for (const int input : game.sensors(settings.sensors).inputs) {
    const Channel& channel = game.channels.inputs[input];
    design.inputs.push_back(channel.levels > 0 ? Port{channel.name, 2, -1} : Port{channel.name});
  }
  for (const Channel& action : game.channels.actions) {
    design.outputs.push_back({action.name, action.high - action.low, action.low});
  }
  int width = static_cast<int>(design.inputs.size());
  const auto spokes = static_cast<int>(settings.spokes.size());
  const int copies = spokes > 0 && width >= spokes ? spokes : 1;
  for (const int each : settings.hidden) {
    const int neurons = each * copies;
    design.layers.push_back({std::exchange(width, neurons), neurons, true, Activation::tanh});
  }
  design.layers.push_back({width, static_cast<int>(design.outputs.size())});
  check_design(design);
  return design;
}

}  // namespace

float bell(Random& random) {
  // The sum of four 16-bit numbers, centred and scaled.
  const std::uint64_t bits = random.bits();
  const auto sum = static_cast<int>((bits & 0xffff) + ((bits >> 16) & 0xffff) +
                                    ((bits >> 32) & 0xffff) + (bits >> 48));
  return static_cast<float>(sum - 2 * 0xffff) * (1.7320508f / 0x10000);
}

Genome::Genome(const GameInfo& game, const TrainingDefaults& settings, std::optional<Pilot> start)
    : Genome(start ? std::move(*start) : Pilot{new_design(game, settings)}) {
  if (fits_spokes(start_.design, static_cast<int>(settings.spokes.size()))) {
    ties_ = tie_to_spokes(start_.design, settings.spokes);
  }
}

Genome::Genome(Pilot start) : start_(std::move(start)) {
  // Evolution would join the modules.
  if (start_.design.learner == Learner::modular) start_.design.learner = Learner::quick;
}

Genes Genome::first_genes(Random random) const {
  if (!ties_.empty()) {
    Genes genes(std::ranges::max(ties_, {}, &Tie::gene).gene + 1);
    if (start_.weights.empty())
      std::ranges::generate(genes, [&] { return kFirstTiedSize * bell(random); });
    return genes;
  }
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
  if (ties_.empty()) return {start_.design, {genes.begin(), genes.end()}};
  Pilot pilot{start_.design, start_.weights};
  pilot.weights.resize(pilot.design.parameters());
  for (const Tie& tie : ties_) pilot.weights[tie.weight] += tie.factor * genes[tie.gene];
  return pilot;
}

std::vector<Pilot> Genome::express_all(std::span<const Genes> population) const {
  std::vector<Pilot> pilots;
  pilots.reserve(population.size());
  for (const Genes& genes : population) pilots.push_back(express(genes));
  return pilots;
}

}  // namespace arena
