// One moment of an arena as spectators see it, in whole numbers.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/core/tick.hpp"

namespace arena {

inline constexpr int kScenesPerSecond = 20;
inline constexpr float kUnitsPerPixel = 8;  // of every position in a scene
inline constexpr int kNozzleBits = 2;
inline constexpr int kMaxNozzleLevel = (1 << kNozzleBits) - 1;
inline constexpr int kMaxNozzles = 32 / kNozzleBits;

struct Scene {
  // One value per ship each. A ship's id is its row.
  enum Column { kX, kY, kNozzles, kGoalX, kGoalY, kScore, kStatus, kColumns };
  enum Status { kLearning = 1, kCalled = 2 };  // called: its goal is a spectator's target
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

  int ships() const { return static_cast<int>(columns[kX].size()); }
  // From 0 to 1, averaged over the scene's ticks.
  float nozzle_level(int ship, int nozzle) const {
    const int level = (columns[kNozzles][ship] >> (nozzle * kNozzleBits)) & kMaxNozzleLevel;
    return static_cast<float>(level) / kMaxNozzleLevel;
  }
  bool operator==(const Scene&) const = default;
};

}  // namespace arena
