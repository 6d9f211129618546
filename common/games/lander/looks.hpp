// How landers, the ground and the pads are drawn.
#pragma once

#include "common/games/lander/courses.hpp"
#include "common/sim/stage.hpp"

namespace arena::lander {

inline constexpr float kPixelsPerMetre = 10;
inline constexpr Point kBounds{2 * kHalfField * kPixelsPerMetre, 720};
inline constexpr float kLegPixels = 24;  // from a ship's centre down to its feet

enum Dial { kHeadingDial, kFuelDial, kSpeedDial, kTiltDial, kDials };
enum Jet { kEngine, kLeftJet, kRightJet };
inline constexpr float kDialStep = 0.1f;  // of all but fuel

constexpr Point on_stage(float x, float height) {
  return {(x + kHalfField) * kPixelsPerMetre, (kCeiling - height) * kPixelsPerMetre};
}

void dress(Stage& stage, const Site& site);

}  // namespace arena::lander
