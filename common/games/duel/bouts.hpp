// The state of duelling ships, and the kernels that fly, aim, shoot and sense. A ship's enemy is
// always in its own batch.
#pragma once

#include "common/sim/thruster.hpp"

namespace arena::duel {

inline constexpr float kHealth = 8;
inline constexpr float kTurnDegrees = 1.2f;  // in a tick
inline constexpr float kReloadTicks = 64;
inline constexpr float kShotSpeed = 3;
inline constexpr int kShots = 3;      // a ship's oldest shot fades when it fires one more
inline constexpr float kMuzzle = 20;  // shots start this far from the centre
inline constexpr float kHitDistance = 24;

enum Action { kTurn = kNozzles, kFire };

struct Shot {
  Aligned<float> x, y, vx, vy;
  Aligned<float> flying;  // 1 or 0
};

// One value per ship in each column.
struct Bouts {
  Thrusters ships;  // a ship's goal is its enemy
  Snapshot seen;
  Aligned<std::int32_t> enemy;  // itself, if it has none
  Aligned<float> fighting;      // 1, or 0 once its bout is over
  Aligned<float> health;
  Aligned<float> gun;              // degrees clockwise from the right, never wrapped
  Aligned<float> reload;           // ticks until it can fire
  Aligned<float> fired;            // shots so far
  Aligned<float> astray;           // how far off its aim and range were, summed over the bout
  std::array<Shot, kShots> shots;  // newest first
};

Channels channels();

void sense(const Bouts& bouts, Batch batch, SensorMask sensors, Columns& inputs);

// How much further from a good shot each ship would be after a tick under `actions`.
void judge(const Bouts& bouts, Batch batch, const Columns& actions, float* change);

// Plays one tick. Returns, for each of their shots, the ships that hit with it.
std::array<ShipSet, kShots> fight(Bouts& bouts, Batch batch, Signals& signals);

}  // namespace arena::duel
