// What the tests of games that are flown alone share.
#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "common/stock/stock.hpp"
#include "common/train/evaluation.hpp"
#include "tests/support/pilots.hpp"
#include "tests/support/process.hpp"

namespace arena::test {

inline std::vector<nlohmann::json> read_vectors(const char* name) {
  std::vector<nlohmann::json> cases;
  std::ifstream file(data_file(name));
  for (std::string line; std::getline(file, line);) cases.push_back(nlohmann::json::parse(line));
  return cases;
}

inline double vector_tolerance(double expected) {
  return 1e-4 + 1e-4 * std::abs(expected);
}

// One episode of one ship, stepped with given actions.
class Cockpit {
 public:
  explicit Cockpit(const char* name, const char* course = "", std::uint64_t world = 1)
      : info_(find_game(name)), game_(info_.create({info_.course(course).name, 0, 1, {world}})) {
    signals_.fit(info_.channels);
  }

  void hold(float first, float second, int ticks = 1) {
    signals_.actions[0][0] = first;
    signals_.actions[1][0] = second;
    while (ticks-- > 0) game_->step({0, 1}, tick_++, signals_);
  }
  Game& game() { return *game_; }

 private:
  const GameInfo& info_;
  std::unique_ptr<Game> game_;
  Signals signals_;
  Tick tick_ = 0;
};

inline Squad stock_squad(int ships, const std::string& name) {
  return fixed_squad(ships, {load_pilot("stock:" + name).pilot});
}

// On seeds that no training sees.
inline Summary evaluate(const Pilot& pilot, const char* name, int episodes,
                        const char* course = "") {
  const GameInfo& game = find_game(name);
  const Trial trial{&game, course, game.episode_ticks,
                    episode_seeds(5, Purpose::evaluation, episodes)};
  return summarise(fly_trial(trial, {&pilot, 1}).front());
}

// The mean score of newborns, frozen after learning in an arena for so long.
inline double score_after_learning(const char* name, Tick ticks, const char* sensors = "") {
  const GameInfo& game = find_game(name);
  Match match({&game, "", 1, {newborn_squad(8, Learner::quick, game, game.sensors(sensors))}});
  match.advance(ticks);
  match.set_learning(false);
  match.reset(false);
  match.play_out(ticks + 2 * game.episode_ticks);
  const std::vector<float> scores = match.scores();
  return std::accumulate(scores.begin(), scores.end(), 0.0) / match.ships();
}

}  // namespace arena::test
