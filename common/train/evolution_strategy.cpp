#include <cmath>

#include "common/train/search.hpp"

namespace arena {
namespace {

constexpr float kSlopeMemory = 0.8f;
constexpr float kSizeMemory = 0.99f;
constexpr float kShrinkage = 0.002f;  // keeps neurons from saturating for good
constexpr float kGenerationsToSettle = 200;
constexpr int kFlatGenerationsToGiveUp = 3;

// From 0.5 for the fittest to -0.5. Ranks ignore outliers and the scale of a game's scores.
std::vector<float> centred_ranks(std::span<const double> fitness) {
  const std::vector<int> order = ranking(fitness);
  std::vector<float> ranks(order.size());
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    do {
      ++end;
    } while (end < order.size() && fitness[order[end]] == fitness[order[first]]);
    const float place =
        static_cast<float>(first + end - 1) / 2 / static_cast<float>(order.size() - 1);
    for (std::size_t i = first; i < end; ++i) ranks[order[i]] = 0.5f - place;
  }
  return ranks;
}

class EvolutionStrategy final : public Search {
 public:
  EvolutionStrategy(const Genome& genome, const TrainingDefaults& settings, Random random)
      : genome_(genome),
        random_(random),
        noise_(settings.noise),
        step_(settings.step),
        candidates_(round_up(settings.population, 2)) {
    start();
  }

  const std::vector<Genes>& candidates() const override { return candidates_; }
  const Genes& best_guess() const override { return mean_; }

  // Adam, with steps that shrink as generations pass.
  void select(std::span<const double> fitness) override {
    const std::vector<float> ranks = centred_ranks(fitness);
    // Where half the candidates tie for best, as when all get stuck in one corner, there is no
    // slope.
    const bool flat =
        2 * std::ranges::count(fitness, std::ranges::max(fitness)) >= std::ssize(fitness);
    flat_generations_ = flat ? flat_generations_ + 1 : 0;
    if (flat_generations_ == kFlatGenerationsToGiveUp) return start();
    Genes gradient(mean_.size());
    for (std::size_t pair = 0; pair < candidates_.size(); pair += 2) {
      const float lead = ranks[pair] - ranks[pair + 1];
      for (std::size_t i = 0; i < mean_.size(); ++i) {
        gradient[i] += lead * (candidates_[pair][i] - mean_[i]);
      }
    }
    slope_weight_ += (1 - kSlopeMemory) * (1 - slope_weight_);
    size_weight_ += (1 - kSizeMemory) * (1 - size_weight_);
    const float step =
        step_ / std::sqrt(1 + static_cast<float>(generation_++) / kGenerationsToSettle);
    for (std::size_t i = 0; i < mean_.size(); ++i) {
      slope_[i] += (1 - kSlopeMemory) * (gradient[i] - slope_[i]);
      size_[i] += (1 - kSizeMemory) * (gradient[i] * gradient[i] - size_[i]);
      const float direction =
          slope_[i] / slope_weight_ / (std::sqrt(size_[i] / size_weight_) + 1e-9f);
      mean_[i] += step * (direction - kShrinkage * mean_[i]);
    }
    scatter();
  }

 private:
  void start() {
    mean_ = genome_.first_genes(Random(random_.bits(), Purpose::weights));
    slope_ = size_ = Genes(mean_.size());
    slope_weight_ = size_weight_ = 0;
    generation_ = flat_generations_ = 0;
    std::ranges::fill(candidates_, mean_);
    scatter();
  }

  void scatter() {
    for (std::size_t pair = 0; pair < candidates_.size(); pair += 2) {
      for (std::size_t i = 0; i < mean_.size(); ++i) {
        const float change = noise_ * bell(random_);
        candidates_[pair][i] = mean_[i] + change;
        candidates_[pair + 1][i] = mean_[i] - change;
      }
    }
  }

  Genome genome_;
  Random random_;
  float noise_;
  float step_;
  Genes mean_;
  Genes slope_;
  Genes size_;
  float slope_weight_ = 0;
  float size_weight_ = 0;
  int generation_ = 0;
  int flat_generations_ = 0;
  std::vector<Genes> candidates_;
};

}  // namespace

std::unique_ptr<Search> evolution_strategy(const Genome& genome, const TrainingDefaults& settings,
                                           Random random) {
  return std::make_unique<EvolutionStrategy>(genome, settings, random);
}

}  // namespace arena
