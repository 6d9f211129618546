#include "client/viewer/model/pose.hpp"

namespace arena::viewer {

Pose hull_pose(const Stage& stage, const Moment& moment, int ship) {
  Pose hull{moment.position(ship)};
  if (stage.heading_dial) hull.axis = heading(moment.angle(stage, ship, *stage.heading_dial, 1));
  return hull;
}

void pose_limbs(const Stage& stage, const Moment& moment, int ship, std::vector<Pose>& poses) {
  poses.assign(1, hull_pose(stage, moment, ship));
  for (const Stage::Limb& limb : stage.limbs) {
    const Pose parent = poses[limb.parent];
    Pose pose{.axis = parent.turn(heading(moment.angle(stage, ship, limb.dial, limb.turn)))};
    pose.origin = parent.place(limb.pivot) - pose.turn(limb.pivot);
    poses.push_back(pose);
  }
}

}  // namespace arena::viewer
