// What a player senses of its field, along 32 rays.
#pragma once

#include "common/core/signals.hpp"
#include "common/games/harvest/field.hpp"

namespace arena::harvest {

inline constexpr int kRays = 32;
inline constexpr float kRayLength = 1000;

// Ray 0 points left, and ray 8 up.
constexpr Point ray_direction(int ray) {
  constexpr std::array kCosines{1.0f,        0.98078528f, 0.92387953f, 0.83146961f, 0.70710678f,
                                0.55557023f, 0.38268343f, 0.19509032f, 0.0f};
  const auto cosine = [&](int steps) {
    steps = std::min(steps % kRays, kRays - steps % kRays);
    return steps <= kRays / 4 ? kCosines[steps] : -kCosines[kRays / 2 - steps];
  };
  return {-cosine(ray), cosine(ray + kRays / 4)};
}

// What each ray reads of one colour.
struct Scan {
  std::array<float, kRays> sum;    // of 1 - (d / 1000)^2 over the circles it meets
  std::array<float, kRays> first;  // the distance to the first of them; infinite if there is none
};

// The order of the input channels and of the sensor sets.
enum Input {
  kFirstSumInput = 0,
  kFirstBorderInput = kColours * kRays,
  kFirstNearInput = kFirstBorderInput + 4,
  kFirstWallInput = kFirstNearInput + kColours * kRays,
  kInputs = kFirstWallInput + kRays
};
inline constexpr SensorMask kRaySensors = 1;
inline constexpr SensorMask kNearSensors = 2;
inline constexpr SensorMask kWallSensors = 4;

Channels channels();
Scan scan(const Circles& circles, Point from);
// How far each ray goes before it leaves the field.
std::array<float, kRays> scan_walls(Point from);
void sense(const Field& field, SensorMask sensors, Columns& inputs, int slot);

}  // namespace arena::harvest
