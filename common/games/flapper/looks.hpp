// How birds and their sky are drawn.
#pragma once

#include "common/sim/stage.hpp"

namespace arena::flapper {

inline constexpr Point kBounds{1440, 810};
inline constexpr float kScale = 0.4f;  // pixels for each unit of the rule

// Degrees from a wing that is held straight and level.
enum Dial { kDroopDial, kBendDial, kHeightDial, kDials };

// Where a bird is seen that has gained this much height.
constexpr float stage_y(float gain) {
  return 670 - gain * kScale;
}

// Each bird's lane halves a widest gap between the earlier ones, so none moves when others join.
float lane_x(int bird);

// The ground lies this far below the start.
void dress(Stage& stage, float ground_depth);

}  // namespace arena::flapper
