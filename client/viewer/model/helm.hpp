// Turns the keys that are held into levels for a ship's actions, and says when to send them.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/sim/stage.hpp"

namespace arena::viewer {

class Helm {
 public:
  static constexpr float kShortestGapSeconds = 1.F / 30;
  static constexpr float kLongestGapSeconds = 0.5F;  // silence would cost the seat

  // Keys go by SDL's names, in any letter case. False if the stage has no use for this one.
  bool press(const Stage& stage, std::string_view key);
  void release(std::string_view key);
  bool held(std::string_view key) const;

  // The levels to send now, if it is time.
  std::optional<std::vector<float>> advance(const Stage& stage, float seconds);

 private:
  std::set<std::string> held_;
  std::set<std::string> unsent_;  // so that even the briefest tap reaches the ship
  std::vector<float> sent_;
  float seconds_since_sent_ = kLongestGapSeconds;
};

}  // namespace arena::viewer
