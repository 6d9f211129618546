// One moment of an arena as spectators see it, in whole numbers.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "common/core/tick.hpp"
#include "common/sim/point.hpp"

namespace arena {

inline constexpr int kScenesPerSecond = 20;
inline constexpr float kUnitsPerPixel = 8;  // of every position in a scene
inline constexpr int kNozzleBits = 2;
inline constexpr int kMaxNozzleLevel = (1 << kNozzleBits) - 1;
inline constexpr int kMaxNozzles = 32 / kNozzleBits;
inline constexpr int kMaxDials = 16;

inline std::int32_t to_units(float pixels) {
  // Adding 1.5 * 2^23 rounds to a whole number, without a call into the maths library.
  return static_cast<std::int32_t>((pixels * kUnitsPerPixel + 12582912.0f) - 12582912.0f);
}

inline Point to_pixels(std::int32_t x, std::int32_t y) {
  return {static_cast<float>(x) / kUnitsPerPixel, static_cast<float>(y) / kUnitsPerPixel};
}

using Dials = std::vector<std::vector<std::int32_t>>;

struct Scene {
  // One value per ship each. A ship's id is its row.
  enum Column { kX, kY, kNozzles, kGoalX, kGoalY, kScore, kStatus, kColumns };
  enum Status {
    kLearning = 1,
    kCalled = 2,  // its goal is a spectator's target
    kOut = 4,     // it has crashed or finished, and waits for its next start
    kDriven = 8,  // someone flies it by hand
  };
  using Columns = std::array<std::vector<std::int32_t>, kColumns>;

  // A target that a spectator placed.
  struct Target {
    std::uint32_t id = 0;
    std::uint32_t owner = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::uint32_t ships = 0;
    bool operator==(const Target&) const = default;
  };

  // A ship was first to a spectator's target since the last scene.
  struct Arrival {
    std::uint32_t target = 0;
    std::uint32_t ship = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::uint32_t rivals = 0;
    bool operator==(const Arrival&) const = default;
  };

  // Anything that moves or changes and is not a ship: a shot, a shared target, a pad.
  struct Prop {
    std::uint32_t id = 0;  // the same from scene to scene, so that its motion can be smoothed
    std::uint32_t shape = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::uint32_t size = 0;  // across
    bool operator==(const Prop&) const = default;
  };

  // Something happened here since the last scene: a burst, with words if there are any.
  struct Flash {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::uint32_t colour = 0;  // 0xRRGGBBAA
    std::string text;
    bool operator==(const Flash&) const = default;
  };

  Tick tick = 0;
  std::int64_t time_ms = 0;  // the server's clock, which also runs during a pause
  std::uint32_t resets = 0;  // ships jump when this changes
  bool paused = false;
  bool gravity = true;
  int speed = 1;           // as the host asked
  int pace_percent = 100;  // how much of that speed the server achieves
  Columns columns;
  std::vector<Target> targets;
  std::vector<Arrival> arrivals;
  Dials dials;  // a column for each of the stage's
  std::vector<Prop> props;
  std::vector<Flash> flashes;
  std::string caption;  // a clock, a best time, a generation
  std::string banner;   // a winner

  int ships() const { return static_cast<int>(columns[kX].size()); }
  Point position(int ship) const { return to_pixels(columns[kX][ship], columns[kY][ship]); }
  Point goal(int ship) const { return to_pixels(columns[kGoalX][ship], columns[kGoalY][ship]); }
  // From 0 to 1, averaged over the scene's ticks.
  float nozzle_level(int ship, int nozzle) const {
    const int level = (columns[kNozzles][ship] >> (nozzle * kNozzleBits)) & kMaxNozzleLevel;
    return static_cast<float>(level) / kMaxNozzleLevel;
  }
  bool operator==(const Scene&) const = default;
};

}  // namespace arena
