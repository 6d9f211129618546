// Flies frozen pilots through whole episodes, on all cores.
#pragma once

#include <functional>
#include <span>

#include "common/match/match.hpp"

namespace arena {

// Where pilots are tried out.
struct Trial {
  const GameInfo* game = nullptr;
  std::string course;
  Tick ticks = 0;
  std::vector<std::uint64_t> episodes;  // a seed for each
  // In games with rivals. Each episode is a seed, a seat and an opponent, and a run of as many
  // episodes as there are seats has one seed and opponent, in every seat.
  std::vector<Pilot> opponents;
  std::string drawing;  // as in GameSetup
};

// Seeds for one `purpose` never turn up for another, which keeps evaluation apart from training.
std::vector<std::uint64_t> episode_seeds(std::uint64_t seed, Purpose purpose, int count,
                                         int round = 0);
// The same one at a time, from Random(seed, purpose, round).
std::uint64_t draw_episode_seed(Random& random, Purpose purpose);

// Where an episode of a trial puts the pilot, and against whom.
struct Pairing {
  int seat = 0;
  int opponent = 0;
  auto operator<=>(const Pairing&) const = default;
};

Pairing pairing_of(int episode, int seats, int opponents);

// Sees every scene of every flight. It is called for different flights at once.
using Onlooker = std::function<void(int pilot, int episode, const Scene& scene, int ship)>;

// Every pilot flies every episode. They must all be of one design. Returns [pilot][episode].
std::vector<std::vector<Outcome>> fly_trial(const Trial& trial, std::span<const Pilot> pilots,
                                            const Onlooker& onlooker = {});

struct Summary {
  double mean = 0;
  double margin = 0;  // half the width of the mean's 95% interval
  double fitness = 0;
  std::optional<double> success_rate;
};

Summary summarise(std::span<const Outcome> outcomes);

// For each pilot of a trial.
std::vector<double> mean_fitness(const std::vector<std::vector<Outcome>>& outcomes);

}  // namespace arena
