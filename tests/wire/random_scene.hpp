// A scene with numbers of every size.
#pragma once

#include "common/core/random.hpp"
#include "common/sim/scene.hpp"

namespace arena::test {

inline Scene random_scene(Random& random, int ships) {
  const auto number = [&] { return static_cast<std::int32_t>(random.bits()) >> random.below(32); };
  Scene scene{.tick = Tick{1} << 40, .paused = random.below(2) == 0, .caption = "0:12"};
  scene.dials.resize(2);
  for (int ship = 0; ship < ships; ++ship) {
    for (auto& column : scene.columns) column.push_back(random.below(3) == 0 ? number() : 7);
    for (auto& column : scene.dials) column.push_back(number());
  }
  for (int prop = random.below(4); prop > 0; --prop) {
    scene.props.push_back({static_cast<std::uint32_t>(number()), 1, number(), number(), 9});
    scene.targets.push_back({1, 2, number(), number(), 3});
  }
  return scene;
}

}  // namespace arena::test
