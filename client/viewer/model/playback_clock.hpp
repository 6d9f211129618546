// The moment of the server's time to draw: two to three scenes behind the newest, advancing evenly
// however unevenly scenes arrive. On a link that keeps stalling, it stays further behind.
#pragma once

#include "common/sim/scene.hpp"

namespace arena::viewer {

class PlaybackClock {
 public:
  static constexpr double kDelayMs = 3 * 1000.0 / kScenesPerSecond;
  static constexpr double kMaxSlew = 0.1;  // how far its rate may differ from real time
  static constexpr double kJumpMs = 500;   // a larger error isn't worth slewing away
  static constexpr double kMostReserveMs = 500;

  PlaybackClock(double first_scene_ms, double delay_ms)
      : delay_ms_(delay_ms), newest_ms_(first_scene_ms), now_ms_(first_scene_ms - delay_ms) {}

  void on_scene(double time_ms);
  // Never goes back, and never passes the newest scene.
  void advance(double elapsed_ms);
  void set(double now_ms) { now_ms_ = now_ms; }

  // A double counts milliseconds exactly for far longer than any server runs.
  double now_ms() const { return now_ms_; }
  double delay_ms() const { return delay_ms_; }
  double silence_ms() const { return silence_ms_; }

 private:
  double delay_ms_;
  double newest_ms_;
  double now_ms_;
  double silence_ms_ = 0;  // since the newest scene came
  double waited_ms_ = 0;   // for a scene, since then
  double reserve_ms_ = 0;  // added to the delay, to ride out stalls like the recent ones
  double calm_ms_ = 0;     // since the reserve was last needed
};

}  // namespace arena::viewer
