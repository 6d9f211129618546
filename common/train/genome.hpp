// What evolution works on: a list of genes, and how they become a pilot.
#pragma once

#include <span>

#include "common/pilot/pilot.hpp"
#include "common/sim/game.hpp"
#include "common/train/spokes.hpp"

namespace arena {

using Genes = std::vector<float>;

// Close to a standard normal, and the same on every machine.
float bell(Random& random);

class Genome {
 public:
  // For going on from `start`, or else for a new net with tanh layers and a sigmoid for each
  // action.
  Genome(const GameInfo& game, const TrainingDefaults& settings, std::optional<Pilot> start = {});
  // For going on from a pilot with a gene for every weight, even in a game with spokes.
  explicit Genome(Pilot start);

  const Design& design() const { return start_.design; }
  // Those of the starting pilot if there is one, else random ones.
  Genes first_genes(Random random) const;
  Pilot express(std::span<const float> genes) const;
  std::vector<Pilot> express_all(std::span<const Genes> population) const;

 private:
  Pilot start_;
  // If there are any, genes are changes to the starting weights, each shared by many of them.
  std::vector<Tie> ties_;
};

}  // namespace arena
