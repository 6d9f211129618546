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
inline constexpr float kReach = 14;         // a target is reached at less than this distance
inline constexpr float kBumpDistance = 44;  // ships that can bump do so closer than this
// Other things are sensed as a direction that shrinks as they come close, and is half as long at
// this distance. Nets learn much faster from that than from offsets without a bound.
inline constexpr float kHalfOffset = 50;

// The order of the channels and sensor sets in `thruster_channels`.
enum Nozzle { kLeft, kRight, kUpper, kLower, kNozzles };
inline constexpr int kFirstCoarseInput = 0;
inline constexpr int kFirstFullInput = 4;
inline constexpr int kVxInput = 6;
inline constexpr int kVyInput = 7;
inline constexpr int kXInput = 8;
inline constexpr int kYInput = 9;
inline constexpr int kThrusterInputs = 10;
inline constexpr SensorMask kCoarseSensors = 1;
inline constexpr SensorMask kFullSensors = 2;

Channels thruster_channels();
// These add the inputs NAME_dx and NAME_dy, and then NAME_vx and NAME_vy as well.
void add_offset_channels(std::vector<Channel>& inputs, const std::string& name,
                         const std::string& what);
void add_motion_channels(std::vector<Channel>& inputs, const std::string& name,
                         const std::string& what);
// Adds `inputs` to the game's, and to `set`, which becomes the last.
void add_sensor_set(Channels& channels, SensorSet set, const std::vector<Channel>& inputs);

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
  // Of a ship within reach of its goal: above 0, and higher the earlier and then the closer it is.
  float claim(int ship, Tick ticks_left) const {
    return static_cast<float>(ticks_left) * 2 * kReach - distance(position(ship), goal(ship));
  }

  // Adds this tick's nozzle levels to the sums that spectators see.
  void record_burn(Batch batch, Tick tick, const Columns& nozzles);

  void visit_state(StateVisitor& visitor);
  // Sets the bounds, the size of targets and the keys.
  void dress(Stage& stage) const;
  void describe(Scene& scene) const;
  std::vector<Gauge> gauges(int ship) const;

  int ships = 0;
  Point bounds;  // the walls are at 0 and here
  float gravity = kGravity;
  Aligned<float> x, y, vx, vy;
  Aligned<float> goal_x, goal_y;              // the target that `coarse` and `full` refer to
  std::array<Aligned<float>, kNozzles> burn;  // summed over the ticks of the current scene
};

// Ships as they were at one moment, which others can read while they move on.
struct Snapshot {
  void grow(int ships);
  void take(const Thrusters& ships, Batch batch);

  Aligned<float> x, y, vx, vy;
};

}  // namespace arena
