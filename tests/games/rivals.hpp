// What the tests of race, duel and maze share.
#pragma once

#include "common/train/evaluation.hpp"
#include "tests/support/pilots.hpp"

namespace arena::test {

// One world, with a pilot for each seat.
inline MatchSpec one_world(const GameInfo& game, const std::vector<Pilot>& pilots,
                           std::uint64_t seed = 1) {
  MatchSpec spec{.game = &game, .worlds = {seed}};
  for (const Pilot& pilot : pilots) spec.squads.push_back(fixed_squad(1, {pilot}));
  return spec;
}

// Of episodes that no training sees, in both seats. A draw is not a win.
inline double share_won(const GameInfo& game, const Pilot& pilot, const Pilot& opponent,
                        int episodes) {
  const Trial trial{
      &game, "", game.episode_ticks, episode_seeds(1, Purpose::evaluation, episodes), {opponent}};
  return *summarise(fly_trial(trial, {&pilot, 1}).front()).success_rate;
}

inline float sensed(const Match& match, int ship, const std::string& input) {
  return match.senses(ship)[match.spec().game->sensors(input).inputs.front()];
}

}  // namespace arena::test
