// Puts what is not a ship into scenes: props, and the flashes that gather between two scenes.
#pragma once

#include <utility>

#include "common/core/batch.hpp"
#include "common/sim/scene.hpp"
#include "common/sim/stage.hpp"

namespace arena {

inline Scene::Prop prop(std::uint32_t id, int shape, Point at, float size) {
  return {id, static_cast<std::uint32_t>(shape), to_units(at.x), to_units(at.y),
          static_cast<std::uint32_t>(to_units(size))};
}

class Flashes {
 public:
  explicit Flashes(int ships) : by_batch_(round_up(ships, kBatchShips) / kBatchShips) {}

  // Safe for ships of different batches at once.
  void add(int ship, Point at, Rgba colour, std::string text = {}) {
    std::vector<Scene::Flash>& flashes = by_batch_[ship / kBatchShips];
    if (flashes.size() == kBatchShips)
      return;  // nobody takes them from a match that is not watched
    flashes.push_back({to_units(at.x), to_units(at.y), colour, std::move(text)});
  }
  void hand_over(Scene& scene) {
    for (std::vector<Scene::Flash>& flashes : by_batch_) {
      std::ranges::move(flashes, std::back_inserter(scene.flashes));
      flashes.clear();
    }
  }

 private:
  std::vector<std::vector<Scene::Flash>> by_batch_;
};

}  // namespace arena
