// An arena at an instant between two scenes, in pixels.
#pragma once

#include "client/viewer/model/geometry.hpp"

namespace arena::viewer {

inline bool has_status(const Sight& scene, int ship, Scene::Status status) {
  return (scene.status(ship) & status) != 0;
}

// Ships are named by id, and must be in `scene`. What can't be blended is read from that.
struct Moment {
  struct Prop {
    int shape = 0;
    Point position;
    float size = 0;
  };

  bool has(int ship) const { return scene.row(ship).has_value(); }
  // It was put somewhere else, and must not be seen gliding there, or `next` doesn't have it.
  bool jumps(int ship) const { return &course(ship).then == &scene && &next != &scene; }
  Point position(int ship) const;
  Point goal(int ship) const { return scene.goal(row(ship)); }
  float nozzle_level(int ship, int nozzle) const;
  // In the dial's unit.
  float dial(const Stage& stage, int ship, int index) const;
  // Clockwise in radians, for a dial that turns something by `turn` degrees a unit. It goes the
  // short way round.
  float angle(const Stage& stage, int ship, int index, float turn) const;
  // Those that reach into `region`.
  std::vector<Prop> props(Rect region) const;

  const Sight& scene;
  const Sight& next;
  float share = 0;  // of the way to `next`

 private:
  // A ship's row now, and where to find what it blends into.
  struct Course {
    int row;
    const Sight& then;
    int row_then;
  };

  int row(int ship) const { return scene.row(ship).value(); }
  Course course(int ship) const;
  bool too_far(Point from, Point to) const;
};

}  // namespace arena::viewer
