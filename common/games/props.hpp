// Puts what is not a ship into scenes: props, and the flashes that gather between two scenes.
#pragma once

#include <utility>

#include "common/sim/scene.hpp"
#include "common/sim/stage.hpp"

namespace arena {

inline Scene::Prop prop(std::uint32_t id, int shape, Point at, float size) {
  return {id, static_cast<std::uint32_t>(shape), to_units(at.x), to_units(at.y),
          static_cast<std::uint32_t>(to_units(size))};
}

class Flashes {
 public:
  void add(Point at, Rgba colour, std::string text = {}) {
    if (flashes_.size() == kMost) return;
    flashes_.push_back({to_units(at.x), to_units(at.y), colour, std::move(text)});
  }
  void hand_over(Scene& scene) { scene.flashes = std::exchange(flashes_, {}); }

 private:
  // Nobody takes them from a match that is not watched.
  static constexpr std::size_t kMost = 256;

  std::vector<Scene::Flash> flashes_;
};

}  // namespace arena
