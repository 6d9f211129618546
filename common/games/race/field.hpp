// What surrounds each ship of a race, and the kernels that fly, bump and sense in it. A ship only
// deals with the few targets, wells and rivals that it has the indices of, so the same kernels
// serve many small worlds and one large one.
#pragma once

#include "common/sim/thruster.hpp"

namespace arena::race {

inline constexpr int kMostSeats = 8;
inline constexpr int kTargets = 3;
inline constexpr float kRipeningTicks =
    120;  // a target that has moved can't be taken for this long
inline constexpr int kWells = 2;
inline constexpr int kSensedRivals = 2;
inline constexpr float kWellRadius = 70;
inline constexpr SensorMask kFieldSensors = 4;

struct Places {
  void grow(int size) {
    count = size;
    x.grow(size);
    y.grow(size);
  }
  Point operator[](int index) const { return {x[index], y[index]}; }
  void set(int index, Point at) {
    x[index] = at.x;
    y[index] = at.y;
  }

  int count = 0;
  Aligned<float> x, y;
};

using Indices = Aligned<std::int32_t>;  // one for each ship

struct Field {
  Thrusters ships;
  Places targets;
  Aligned<float> waits;  // for each target, the ticks until it is ripe
  Places wells;
  std::array<Indices, kTargets> near_targets;  // ripe ones first, and then by distance
  std::array<Indices, kWells> near_wells;
  std::vector<Indices> near_rivals;  // a ship's own index stands for none
  // The ships as the round began. Batches run apart, so this is all they may know of each other.
  Snapshot seen;
  Aligned<float> pull_x, pull_y;  // gravity and wells together
};

Channels channels();

// `calls` is not 0 for ships whose goal is a spectator's target.
void sense(const Field& field, const std::uint32_t* calls, Batch batch, SensorMask sensors,
           Columns& inputs);

// As `fly_batch`.
ShipSet fly(const Field& field, Batch batch, const Columns& nozzles, float* change,
            Thrusters* moved);

// Bumps ships that touch, and gives each its nearest target and its pull for the next round.
void begin_round(Field& field, const std::uint32_t* calls);

}  // namespace arena::race
