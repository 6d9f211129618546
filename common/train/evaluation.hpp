// Flies frozen pilots through whole episodes, on all cores.
#pragma once

#include <span>

#include "common/match/match.hpp"

namespace arena {

// Where pilots are tried out.
struct Trial {
  const GameInfo* game = nullptr;
  std::string course;
  Tick ticks = 0;
  std::vector<std::uint64_t> episodes;  // a seed for each
};

// Seeds for one `purpose` never turn up for another, which keeps evaluation apart from training.
std::vector<std::uint64_t> episode_seeds(std::uint64_t seed, Purpose purpose, int count,
                                         int round = 0);

// Every pilot flies every episode. They must all be of one design. Returns [pilot][episode].
std::vector<std::vector<Outcome>> fly_trial(const Trial& trial, std::span<const Pilot> pilots);

struct Summary {
  double mean = 0;
  double margin = 0;  // half the width of the mean's 95% interval
  double fitness = 0;
  std::optional<double> success_rate;
};

Summary summarise(std::span<const Outcome> outcomes);

}  // namespace arena
