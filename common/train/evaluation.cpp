#include "common/train/evaluation.hpp"

#include <cassert>
#include <cmath>
#include <map>

#include "common/match/threads.hpp"

namespace arena {
namespace {

constexpr int kPurposeBits = 4;

// Private copies of larger nets would not stay in the cache for a whole batch.
constexpr int kMostCopiedWeights = 2000;

// Student's t for a 95% interval. Past the table, the series is right to 0.5%.
double t_quantile(std::size_t degrees) {
  constexpr std::array kTable{0.0, 12.706, 4.303, 3.182, 2.776};
  const auto n = static_cast<double>(degrees);
  return degrees < kTable.size() ? kTable[degrees]
                                 : 1.96 + 2.372 / n + 2.823 / (n * n) + 2.556 / (n * n * n);
}

struct Flight {
  int pilot;
  int episode;
};

// Flights that fit in one batch, all in the same seat and against the same opponent.
struct Heat {
  int seat = 0;
  int opponent = 0;
  std::vector<Flight> flights;
};

std::vector<Heat> make_heats(const Trial& trial, int pilots) {
  const int seats = trial.game->fewest_seats;
  const int opponents = seats == 1 ? 1 : static_cast<int>(trial.opponents.size());
  assert(opponents > 0);
  std::vector<Heat> heats;
  std::map<Pairing, std::size_t> open;
  for (int pilot = 0; pilot < pilots; ++pilot) {
    for (int episode = 0; episode < std::ssize(trial.episodes); ++episode) {
      const Pairing key = pairing_of(episode, seats, opponents);
      if (!open.contains(key) || std::ssize(heats[open[key]].flights) == kBatchShips / seats) {
        open[key] = heats.size();
        heats.push_back({key.seat, key.opponent});
      }
      heats[open[key]].flights.push_back({pilot, episode});
    }
  }
  return heats;
}

// One squad for each pilot if its ships do well to share its net, else one for them all.
void add_squads(std::span<const Pilot> pilots, std::span<const Flight> flights,
                std::vector<Squad>& squads) {
  const int distinct = flights.back().pilot - flights.front().pilot + 1;
  const bool share = std::ssize(flights) >= kGroup * distinct ||
                     pilots.front().design.parameters() > kMostCopiedWeights;
  std::vector<Pilot> copies;
  for (int last = -1; const Flight& flight : flights) {
    if (!share) {
      copies.push_back(pilots[flight.pilot]);
    } else if (std::exchange(last, flight.pilot) != flight.pilot) {
      squads.push_back(fixed_squad(1, {pilots[flight.pilot]}));
    } else {
      ++squads.back().ships;
    }
  }
  if (!share) squads.push_back(fixed_squad(static_cast<int>(flights.size()), std::move(copies)));
}

MatchSpec heat_spec(const Trial& trial, std::span<const Pilot> pilots, const Heat& heat) {
  const int seats = trial.game->fewest_seats;
  MatchSpec spec{.game = trial.game, .course = trial.course, .drawing = trial.drawing};
  for (const Flight& flight : heat.flights) {
    spec.worlds.push_back(trial.episodes[flight.episode - flight.episode % seats]);
  }
  for (int seat = 0; seat < seats; ++seat) {
    if (seat == heat.seat) {
      add_squads(pilots, heat.flights, spec.squads);
    } else {
      spec.squads.push_back(
          fixed_squad(static_cast<int>(heat.flights.size()), {trial.opponents[heat.opponent]}));
    }
  }
  return spec;
}

}  // namespace

std::vector<std::uint64_t> episode_seeds(std::uint64_t seed, Purpose purpose, int count,
                                         int round) {
  Random random(seed, purpose, round);
  std::vector<std::uint64_t> seeds(count);
  for (std::uint64_t& each : seeds) each = draw_episode_seed(random, purpose);
  return seeds;
}

std::uint64_t draw_episode_seed(Random& random, Purpose purpose) {
  return (random.bits() << kPurposeBits) | static_cast<std::uint64_t>(purpose);
}

Pairing pairing_of(int episode, int seats, int opponents) {
  return {episode % seats, episode / seats % opponents};
}

std::vector<std::vector<Outcome>> fly_trial(const Trial& trial, std::span<const Pilot> pilots,
                                            const Onlooker& onlooker) {
  const std::vector<Heat> heats = make_heats(trial, static_cast<int>(pilots.size()));
  std::vector outcomes(pilots.size(), std::vector<Outcome>(trial.episodes.size()));
  for_each_parallel(static_cast<int>(heats.size()), [&](int index) {
    const Heat& heat = heats[index];
    const int first_ship = heat.seat * static_cast<int>(heat.flights.size());
    Match match(heat_spec(trial, pilots, heat));
    const auto show = [&](const Scene& scene) {
      for (int ship = first_ship; const auto [pilot, episode] : heat.flights) {
        onlooker(pilot, episode, scene, ship++);
      }
    };
    match.play_out(trial.ticks, onlooker ? show : std::function<void(const Scene&)>());
    for (int ship = first_ship; const auto [pilot, episode] : heat.flights) {
      outcomes[pilot][episode] = match.game().outcome(ship++);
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

std::vector<double> mean_fitness(const std::vector<std::vector<Outcome>>& outcomes) {
  std::vector<double> fitness;
  fitness.reserve(outcomes.size());
  for (const auto& flights : outcomes) fitness.push_back(summarise(flights).fitness);
  return fitness;
}

}  // namespace arena
