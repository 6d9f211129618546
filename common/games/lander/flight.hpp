// The state of landers, and the batched rules of their flight.
#pragma once

#include "common/games/lander/courses.hpp"
#include "common/sim/game.hpp"

namespace arena::lander {

inline constexpr int kTicksPerSecond = 30;
inline constexpr float kGravity = 1.5f;
inline constexpr float kFullThrust = 1000;

enum Action { kThrottle, kTurn };

Channels channels();

// One value per ship in each column: metres, seconds, and degrees anticlockwise from upright.
struct Landers {
  template <class Visit>
  void for_each_column(const Visit& visit) {
    visit("x", x);
    visit("height", height);
    visit("vx", vx);
    visit("vy", vy);
    visit("angle", angle);
    visit("thrust", thrust);
    visit("fuel", fuel);
    visit("turn", turn);
    visit("pad_x", pad_x);
    visit("pad_height", pad_height);
    visit("down", down);
  }

  const Site& site;
  float gravity = kGravity;
  Aligned<float> x, height, vx, vy, angle, thrust, fuel;
  Aligned<float> turn;  // as last applied
  Aligned<float> pad_x, pad_height;
  Aligned<float> down;  // 1 after touchdown
};

void sense(const Landers& ships, Batch batch, SensorMask sensors, Columns& inputs);
void preview(const Landers& ships, Batch batch, Signals& signals);
// Returns the ships that touch down.
ShipSet fly(Landers& ships, Batch batch, ShipSet flying, Signals& signals);

}  // namespace arena::lander
