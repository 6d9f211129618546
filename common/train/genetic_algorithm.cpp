#include <numeric>

#include "common/train/search.hpp"

namespace arena {
namespace {

constexpr int kPopulationPerElite = 16;
constexpr int kPopulationPerParent = 4;
constexpr int kMutationSizes = 4;  // each half the last, so some children explore and some refine

// A stretch rather than scattered genes, because a neuron's weights lie together.
void splice(Genes& child, const Genes& other, Random& random) {
  const int one = random.below(static_cast<int>(child.size()));
  const auto [first, last] = std::minmax({one, random.below(static_cast<int>(child.size()))});
  std::copy(other.begin() + first, other.begin() + last, child.begin() + first);
}

void mutate(Genes& genes, float noise, Random& random) {
  const float size = 2 * noise / static_cast<float>(1 << random.below(kMutationSizes));
  for (float& gene : genes) gene += size * bell(random);
}

class GeneticAlgorithm final : public Search {
 public:
  GeneticAlgorithm(const Genome& genome, const TrainingDefaults& settings, Random random)
      : random_(random), noise_(settings.noise) {
    while (std::ssize(population_) < settings.population) {
      population_.push_back(genome.first_genes(Random(random_.bits(), Purpose::weights)));
      if (population_.size() > 1) mutate(population_.back(), noise_, random_);
    }
  }

  const std::vector<Genes>& candidates() const override { return population_; }
  const Genes& best_guess() const override { return population_.front(); }
  void select(std::span<const double> fitness) override {
    population_ = breed(population_, fitness, noise_, random_);
  }

 private:
  Random random_;
  float noise_;
  std::vector<Genes> population_;
};

}  // namespace

std::vector<Genes> breed(std::span<const Genes> population, std::span<const double> fitness,
                         float noise, Random& random) {
  const std::vector<int> order = ranking(fitness);
  const int size = static_cast<int>(order.size());
  const auto parent = [&]() -> const Genes& {
    const int parents = std::max(size / kPopulationPerParent, 1);
    const int one = random.below(parents);
    return population[order[std::min(one, random.below(parents))]];
  };
  std::vector<Genes> next;
  for (int elite = 0; elite <= size / kPopulationPerElite; ++elite)
    next.push_back(population[order[elite]]);
  while (std::ssize(next) < size) {
    Genes& child = next.emplace_back(parent());
    if (random.below(2) == 0) splice(child, parent(), random);
    mutate(child, noise, random);
  }
  return next;
}

std::unique_ptr<Search> genetic_algorithm(const Genome& genome, const TrainingDefaults& settings,
                                          Random random) {
  return std::make_unique<GeneticAlgorithm>(genome, settings, random);
}

std::vector<int> ranking(std::span<const double> fitness) {
  std::vector<int> order(fitness.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](int a, int b) { return fitness[a] > fitness[b]; });
  return order;
}

}  // namespace arena
