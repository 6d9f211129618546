#include "client/viewer/model/playback_clock.hpp"

#include <algorithm>

namespace arena::viewer {
namespace {

constexpr double kCorrectionMs = 1000;  // long enough to average out jitter
constexpr double kSpareMs = 1000.0 / kScenesPerSecond;
constexpr double kOutageMs = 1500;  // says nothing of what the link is usually like
constexpr double kCalmMs = 20'000;
constexpr double kReserveDecay = 0.02;

}  // namespace

// One lost packet holds up all that follow it for a round trip, and where one was lost more will
// be.
void PlaybackClock::on_scene(double time_ms) {
  const bool prompt = delay_ms_ < kDelayMs;  // whoever asks for less prefers a stutter to a wait
  if (waited_ms_ > 0 && waited_ms_ < kOutageMs && !prompt)
    reserve_ms_ = std::min(reserve_ms_ + waited_ms_ + kSpareMs, kMostReserveMs);
  if (newest_ms_ - now_ms_ < reserve_ms_ / 2) calm_ms_ = 0;
  newest_ms_ = time_ms;
  silence_ms_ = waited_ms_ = 0;
}

void PlaybackClock::advance(double elapsed_ms) {
  silence_ms_ += elapsed_ms;
  calm_ms_ += elapsed_ms;
  if (calm_ms_ > kCalmMs) reserve_ms_ = std::max(reserve_ms_ - kReserveDecay * elapsed_ms, 0.0);
  const double wanted_ms = newest_ms_ + silence_ms_ - delay_ms_ - reserve_ms_;
  const double error_ms = wanted_ms - (now_ms_ + elapsed_ms);
  if (error_ms > kJumpMs) {
    now_ms_ = wanted_ms;
  } else {
    now_ms_ += elapsed_ms * (1 + std::clamp(error_ms / kCorrectionMs, -kMaxSlew, kMaxSlew));
  }
  if (now_ms_ <= newest_ms_) return;
  waited_ms_ += std::min(now_ms_ - newest_ms_, elapsed_ms);
  now_ms_ = newest_ms_;
}

}  // namespace arena::viewer
