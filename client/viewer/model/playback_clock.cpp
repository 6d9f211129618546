#include "client/viewer/model/playback_clock.hpp"

#include <algorithm>

namespace arena::viewer {

void PlaybackClock::on_scene(double time_ms) {
  newest_ms_ = time_ms;
  silence_ms_ = 0;
}

void PlaybackClock::advance(double elapsed_ms) {
  constexpr double kCorrectionMs = 1000;  // long enough to average out jitter
  silence_ms_ += elapsed_ms;
  const double wanted_ms = newest_ms_ + silence_ms_ - delay_ms_;
  const double error_ms = wanted_ms - (now_ms_ + elapsed_ms);
  if (error_ms > kJumpMs) {
    now_ms_ = wanted_ms;
  } else {
    now_ms_ += elapsed_ms * (1 + std::clamp(error_ms / kCorrectionMs, -kMaxSlew, kMaxSlew));
  }
  now_ms_ = std::min(now_ms_, newest_ms_);
}

}  // namespace arena::viewer
