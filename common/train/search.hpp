// The two evolutionary searches. Neither knows what it is searching for: each generation offers
// candidates, and is told how fit they were.
#pragma once

#include <memory>

#include "common/train/genome.hpp"

namespace arena {

class Search {
 public:
  virtual ~Search() = default;

  virtual const std::vector<Genes>& candidates() const = 0;
  // Takes a fitness for each candidate, and moves on to the next generation.
  virtual void select(std::span<const double> fitness) = 0;
  virtual const Genes& best_guess() const = 0;
};

// Follows the slope of fitness, as mirrored pairs of random changes to one set of genes show it.
std::unique_ptr<Search> evolution_strategy(const Genome& genome, const TrainingDefaults& settings,
                                           Random random);

// Breeds the fittest of a population.
std::unique_ptr<Search> genetic_algorithm(const Genome& genome, const TrainingDefaults& settings,
                                          Random random);

// One generation of that. The fittest comes first, unchanged.
std::vector<Genes> breed(std::span<const Genes> population, std::span<const double> fitness,
                         float noise, Random& random);

// Indices from the fittest to the least fit; equals keep their order.
std::vector<int> ranking(std::span<const double> fitness);

}  // namespace arena
