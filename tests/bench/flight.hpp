// The flight that our codec and its peer both send: seasoned `quick` learners on the classic
// course.
#pragma once

#include <vector>

#include "tests/support/pilots.hpp"

namespace arena::bench {

inline constexpr int kFlightShips = 1024;
inline constexpr int kFlightScenes = 200;

inline std::vector<Scene> seasoned_flight(int ships = kFlightShips, int length = kFlightScenes) {
  Match match(test::learners_on_classic(Learner::quick, ships, 1));
  match.advance(20'000);
  std::vector<Scene> scenes(length);
  for (Scene& scene : scenes) {
    match.advance_scene();
    scene = match.scene();
  }
  return scenes;
}

}  // namespace arena::bench
