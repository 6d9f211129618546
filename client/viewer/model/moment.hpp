// An arena at an instant between two scenes, in pixels.
#pragma once

#include "client/viewer/model/geometry.hpp"
#include "common/sim/scene.hpp"

namespace arena::viewer {

inline Point from_units(std::int32_t x, std::int32_t y) {
  return Point{static_cast<float>(x), static_cast<float>(y)} / kUnitsPerPixel;
}

inline Point goal_of(const Scene& scene, int ship) {
  return from_units(scene.columns[Scene::kGoalX][ship], scene.columns[Scene::kGoalY][ship]);
}

inline bool has_status(const Scene& scene, int ship, Scene::Status status) {
  return (scene.columns[Scene::kStatus][ship] & status) != 0;
}

// What can't be blended, such as scores and goals, is read from `scene`.
struct Moment {
  const Scene& scene;
  const Scene& next;
  float share = 0;  // of the way to `next`

  Point position(int ship) const {
    const auto in = [ship](const Scene& each) {
      return from_units(each.columns[Scene::kX][ship], each.columns[Scene::kY][ship]);
    };
    return mix(in(scene), in(next), share);
  }
  float nozzle_level(int ship, int nozzle) const {
    const float level = scene.nozzle_level(ship, nozzle);
    return level + (next.nozzle_level(ship, nozzle) - level) * share;
  }
};

}  // namespace arena::viewer
