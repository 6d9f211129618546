// An arena at an instant between two scenes, in pixels.
#pragma once

#include "client/viewer/model/geometry.hpp"
#include "common/sim/scene.hpp"

namespace arena::viewer {

inline bool has_status(const Scene& scene, int ship, Scene::Status status) {
  return (scene.columns[Scene::kStatus][ship] & status) != 0;
}

// What can't be blended, such as scores and goals, is read from `scene`.
struct Moment {
  struct Prop {
    int shape = 0;
    Point position;
    float size = 0;
  };

  // It was put somewhere else, and must not be seen gliding there.
  bool jumps(int ship) const {
    return too_far(scene.position(ship), next.position(ship)) ||
           (has_status(scene, ship, Scene::kOut) && !has_status(next, ship, Scene::kOut));
  }
  Point position(int ship) const {
    return mix(scene.position(ship), next.position(ship), share_for(ship));
  }
  float nozzle_level(int ship, int nozzle) const {
    return std::lerp(scene.nozzle_level(ship, nozzle), next.nozzle_level(ship, nozzle), share);
  }
  // In the dial's unit.
  float dial(const Stage& stage, int ship, int index) const;
  // Clockwise in radians, for a dial that turns something by `turn` degrees a unit. It goes the
  // short way round.
  float angle(const Stage& stage, int ship, int index, float turn) const;
  // Those that reach into `region`.
  std::vector<Prop> props(Rect region) const;

  const Scene& scene;
  const Scene& next;
  float share = 0;  // of the way to `next`

 private:
  bool too_far(Point from, Point to) const {
    constexpr float kLongestStep = 150;  // between scenes: 3,000 px a second
    const float limit = kLongestStep * static_cast<float>(std::max({scene.speed, next.speed, 1}));
    const Point step = to - from;
    return step.x * step.x + step.y * step.y > limit * limit;
  }
  float share_for(int ship) const { return jumps(ship) ? 0 : share; }
};

}  // namespace arena::viewer
