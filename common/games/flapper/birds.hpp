// The state of birds, and the numbers in their rules.
#pragma once

#include "common/core/batch.hpp"

namespace arena::flapper {

inline constexpr int kDecisionTicks = 4;
inline constexpr int kClockTicks = 80;
inline constexpr float kJointSpeed = 6;    // degrees a tick, at most
inline constexpr float kFastestMove = 40;  // in a tick; a bird that moves more is out
inline constexpr float kGroundY = 600;

enum Action { kShoulder, kElbow };

// One value per bird in each column. y grows downward, and angles are in degrees.
struct Birds {
  template <class Visit>
  void for_each_column(const Visit& visit) {
    visit("y", y);
    visit("fall", fall);
    visit("hand_y", hand_y);
    visit("shoulder", shoulder);
    visit("elbow", elbow);
    visit("shoulder_speed", shoulder_speed);
    visit("elbow_speed", elbow_speed);
  }

  const Aligned<std::int32_t>& ages;
  float gravity = 1;
  Aligned<float> y;
  Aligned<float> fall, hand_y;  // of the last tick
  Aligned<float> shoulder, elbow, shoulder_speed, elbow_speed;
};

}  // namespace arena::flapper
