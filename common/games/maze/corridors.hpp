// Ships among a maze's walls, and the kernels that fly and sense there.
#pragma once

#include "common/sim/thruster.hpp"
#include "common/sim/walls.hpp"

namespace arena::maze {

inline constexpr float kShipReach = 24;     // to walls, a ship is a square that reaches this far
inline constexpr float kBumpSpeed = 0.25f;  // a ship that loses more against a wall has bumped
inline constexpr float kBumpTicks = 40;     // on its clock; a softer touch costs one tick
inline constexpr float kRayRange = 160;
inline constexpr float kDiagonal = 0.70710678f;
inline constexpr std::array<Point, 8> kRays{{{1, 0},
                                             {kDiagonal, kDiagonal},
                                             {0, 1},
                                             {-kDiagonal, kDiagonal},
                                             {-1, 0},
                                             {-kDiagonal, -kDiagonal},
                                             {0, -1},
                                             {kDiagonal, -kDiagonal}}};

// All but `walls` have one value per ship.
struct Corridors {
  Thrusters ships;
  Walls walls;
  Aligned<std::int32_t> plan;  // where its own starts among the blocks
  Aligned<float> clock;  // ticks, with those that walls have cost; a ship waits while it is below 0
  float time_limit = 0;
};

struct Events {
  ShipSet bumped = 0;
  ShipSet moved_on = 0;  // to another block
  ShipSet out_of_time = 0;
};

Channels channels();

void sense(const Corridors& corridors, Batch batch, SensorMask sensors, Columns& inputs);

// As `fly_batch`, and a wall counts as a step away from the goal. `moved` is `corridors` or null.
Events fly(const Corridors& corridors, Batch batch, ShipSet flying, const Columns& nozzles,
           float* change, Corridors* moved);

}  // namespace arena::maze
