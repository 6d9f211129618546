// The thruster ship that several games fly: its state, channels and read-outs. Its motion is in
// thruster-inl.hpp.
#pragma once

#include <array>
#include <cmath>

#include "common/sim/game.hpp"

namespace arena {

inline constexpr int kThrusterTicksPerSecond = 160;
inline constexpr int kThrusterTicksPerScene = kThrusterTicksPerSecond / kScenesPerSecond;
inline constexpr float kGravity = 0.02f;
inline constexpr float kReach = 14;  // a target is reached at less than this distance

// The order of the channels and sensor sets in `thruster_channels`.
enum Nozzle { kLeft, kRight, kUpper, kLower, kNozzles };
inline constexpr int kFirstCoarseInput = 0;
inline constexpr int kFirstFullInput = 4;
inline constexpr int kThrusterInputs = 10;
inline constexpr SensorMask kCoarseSensors = 1;
inline constexpr SensorMask kFullSensors = 2;

Channels thruster_channels();
std::vector<Stage::Key> thruster_keys();

// One value per ship in each column.
struct Thrusters {
  void grow(int count);
  void place(int ship, Point at);
  Point position(int ship) const { return {x[ship], y[ship]}; }
  Point goal(int ship) const { return {goal_x[ship], goal_y[ship]}; }
  void set_goal(int ship, Point at) {
    goal_x[ship] = at.x;
    goal_y[ship] = at.y;
  }

  void visit_state(StateVisitor& visitor);
  void describe(Scene& scene) const;
  std::vector<Gauge> gauges(int ship) const;

  int ships = 0;
  Point bounds;  // the walls are at 0 and here
  float gravity = kGravity;
  Aligned<float> x, y, vx, vy;
  Aligned<float> goal_x, goal_y;              // the target that `coarse` and `full` refer to
  std::array<Aligned<float>, kNozzles> burn;  // summed over the ticks of the current scene
};

}  // namespace arena
