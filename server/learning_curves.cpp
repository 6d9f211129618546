#include "server/learning_curves.hpp"

#include <algorithm>
#include <utility>

namespace arena {
namespace {

constexpr int kFirstWindowSeconds = 8;
// A very large arena gets coarser curves, so that they don't outweigh the nets.
constexpr int kShipsWithFineCurves = 4096;

}  // namespace

LearningCurves::LearningCurves(int ships, int ticks_per_second)
    : ticks_per_second_(ticks_per_second),
      most_windows_(ships <= kShipsWithFineCurves ? 64 : 12),
      window_ticks_(kFirstWindowSeconds * ticks_per_second),
      last_scores_(ships),
      open_points_(ships) {}

void LearningCurves::record(Tick ticks, std::span<const std::int32_t> scores) {
  for (std::size_t ship = 0; ship < scores.size(); ++ship) {
    open_points_[ship] += scores[ship] - std::exchange(last_scores_[ship], scores[ship]);
  }
  open_ticks_ += ticks;
  if (open_ticks_ < window_ticks_) return;
  // Fast-forwarding can overrun a window, so the rate is over the ticks that really passed.
  const float per_minute = 60.0f * static_cast<float>(ticks_per_second_) /
                           static_cast<float>(std::exchange(open_ticks_, 0));
  std::vector<float>& window = windows_.emplace_back(scores.size());
  for (std::size_t ship = 0; ship < scores.size(); ++ship) {
    window[ship] = static_cast<float>(std::exchange(open_points_[ship], 0)) * per_minute;
  }
  if (windows_.size() == most_windows_) merge_pairs();
}

void LearningCurves::merge_pairs() {
  for (std::size_t i = 0; i < windows_.size() / 2; ++i) {
    std::ranges::transform(windows_[2 * i], windows_[2 * i + 1], windows_[i].begin(),
                           [](float a, float b) { return (a + b) / 2; });
  }
  windows_.resize(windows_.size() / 2);
  window_ticks_ *= 2;
}

void LearningCurves::scores_cleared() {
  std::ranges::fill(last_scores_, 0);
}

std::vector<float> LearningCurves::curve(int ship) const {
  std::vector<float> rates;
  rates.reserve(windows_.size());
  for (const std::vector<float>& window : windows_) rates.push_back(window[ship]);
  return rates;
}

float LearningCurves::window_seconds() const {
  return static_cast<float>(window_ticks_) / static_cast<float>(ticks_per_second_);
}

}  // namespace arena
