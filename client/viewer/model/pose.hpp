// Where a ship's hull and limbs are, and how they are turned.
#pragma once

#include <vector>

#include "client/viewer/model/moment.hpp"

namespace arena::viewer {

// Takes points from a body's own coordinates into the arena.
struct Pose {
  Point turn(Point direction) const { return axis * direction.x + across(axis) * direction.y; }
  Point place(Point point) const { return origin + turn(point); }

  Point origin;
  Point axis{1, 0};  // where the body's x axis points
};

Pose hull_pose(const Stage& stage, const Moment& moment, int ship);

// Fills `poses` so that Stage::Part::limb indexes it: the hull, then each limb.
void pose_limbs(const Stage& stage, const Moment& moment, int ship, std::vector<Pose>& poses);

}  // namespace arena::viewer
