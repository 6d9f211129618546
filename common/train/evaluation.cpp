#include "common/train/evaluation.hpp"

#include <cmath>

#include "common/match/threads.hpp"

namespace arena {
namespace {

constexpr int kPurposeBits = 4;
constexpr Tick kTicksBetweenChecks = 64;
// Private copies of larger nets would not stay in the cache for a whole batch.
constexpr int kMostCopiedWeights = 2000;

// Student's t for a 95% interval. Past the table, the series is right to 0.5%.
double t_quantile(std::size_t degrees) {
  constexpr std::array kTable{0.0, 12.706, 4.303, 3.182, 2.776};
  const auto n = static_cast<double>(degrees);
  return degrees < kTable.size() ? kTable[degrees]
                                 : 1.96 + 2.372 / n + 2.823 / (n * n) + 2.556 / (n * n * n);
}

// One squad for each pilot if its ships can share its net, else one for them all.
std::vector<Squad> squads_for(std::span<const Pilot> pilots, int episodes, int first, int count) {
  const bool share =
      episodes >= 2 * kGroup || pilots.front().design.parameters() > kMostCopiedWeights;
  std::vector<Squad> squads;
  std::vector<Pilot> copies;
  for (int flight = first; flight < first + count; ++flight) {
    const Pilot& pilot = pilots[flight / episodes];
    if (!share) {
      copies.push_back(pilot);
    } else if (flight == first || flight % episodes == 0) {
      squads.push_back(fixed_squad(1, {pilot}));
    } else {
      ++squads.back().ships;
    }
  }
  if (!share) squads.push_back(fixed_squad(count, std::move(copies)));
  return squads;
}

}  // namespace

std::vector<std::uint64_t> episode_seeds(std::uint64_t seed, Purpose purpose, int count,
                                         int round) {
  Random random(seed, purpose, round);
  std::vector<std::uint64_t> seeds(count);
  for (std::uint64_t& each : seeds) {
    each = (random.bits() << kPurposeBits) | static_cast<std::uint64_t>(purpose);
  }
  return seeds;
}

std::vector<std::vector<Outcome>> fly_trial(const Trial& trial, std::span<const Pilot> pilots) {
  const int episodes = static_cast<int>(trial.episodes.size());
  const int flights = static_cast<int>(pilots.size()) * episodes;
  std::vector outcomes(pilots.size(), std::vector<Outcome>(episodes));
  for_each_parallel((flights + kBatchShips - 1) / kBatchShips, [&](int batch) {
    const int first = batch * kBatchShips;
    const int count = std::min(kBatchShips, flights - first);
    MatchSpec spec{trial.game, trial.course, 0, squads_for(pilots, episodes, first, count)};
    for (int i = 0; i < count; ++i) spec.worlds.push_back(trial.episodes[(first + i) % episodes]);
    Match match(std::move(spec));
    while (match.tick() < trial.ticks && !match.game().over()) {
      match.advance(std::min(kTicksBetweenChecks, trial.ticks - match.tick()));
    }
    for (int i = 0; i < count; ++i) {
      outcomes[(first + i) / episodes][(first + i) % episodes] = match.game().outcome(i);
    }
  });
  return outcomes;
}

Summary summarise(std::span<const Outcome> outcomes) {
  const auto count = static_cast<double>(outcomes.size());
  Summary summary;
  double successes = 0;
  for (const Outcome& outcome : outcomes) {
    summary.mean += outcome.score;
    summary.fitness += outcome.fitness;
    successes += outcome.success.value_or(false) ? 1 : 0;
  }
  summary.mean /= count;
  summary.fitness /= count;
  if (outcomes.front().success) summary.success_rate = successes / count;
  double squares = 0;
  for (const Outcome& outcome : outcomes) {
    squares += (outcome.score - summary.mean) * (outcome.score - summary.mean);
  }
  if (count > 1)
    summary.margin = t_quantile(outcomes.size() - 1) * std::sqrt(squares / (count - 1) / count);
  return summary;
}

}  // namespace arena
