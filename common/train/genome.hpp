// What evolution works on: a list of genes, and how they become a pilot.
#pragma once

#include <span>

#include "common/pilot/pilot.hpp"
#include "common/sim/game.hpp"

namespace arena {

using Genes = std::vector<float>;

// Close to a standard normal, and the same on every machine.
float bell(Random& random);

class Genome {
 public:
  // For a new net, with tanh layers and a sigmoid for each action.
  Genome(const GameInfo& game, const TrainingDefaults& settings);
  // For going on from a pilot.
  explicit Genome(Pilot start);

  // The starting pilot's if there is one, else random ones.
  Genes first_genes(Random random) const;
  Pilot express(std::span<const float> genes) const;
  std::vector<Pilot> express_all(std::span<const Genes> population) const;

 private:
  Pilot start_;
};

}  // namespace arena
