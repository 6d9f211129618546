#include "server/live/learning_curves.hpp"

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
      window_ticks_(kFirstWindowSeconds * ticks_per_second) {}

void LearningCurves::record(const Scene& scene) {
  const std::vector<std::int32_t>& scores = scene.columns[Scene::kScore];
  open_points_.resize(scores.size());
  if (std::exchange(last_resets_, scene.resets) == scene.resets) {
    for (std::size_t ship = 0; ship < last_scores_.size(); ++ship)
      open_points_[ship] += scores[ship] - last_scores_[ship];
  }
  last_scores_ = scores;
  open_ticks_ += scene.tick - std::exchange(last_tick_, scene.tick).value_or(scene.tick);
  if (open_ticks_ < window_ticks_) return;
  // Fast-forwarding can overrun a window, so the rate is over the ticks that really passed.
  const float per_minute = 60.0f * static_cast<float>(ticks_per_second_) /
                           static_cast<float>(std::exchange(open_ticks_, 0));
  std::vector<float>& window = windows_.emplace_back();
  for (std::vector<float>& each : windows_) each.resize(scores.size());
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

void LearningCurves::keep_first(int ships) {
  const auto cut = [ships](auto& column) {
    column.resize(std::min<std::size_t>(column.size(), ships));
  };
  cut(last_scores_);
  cut(open_points_);
  for (std::vector<float>& window : windows_) cut(window);
}

std::vector<float> LearningCurves::curve(int ship) const {
  std::vector<float> rates;
  rates.reserve(windows_.size());
  for (const std::vector<float>& window : windows_) {
    rates.push_back(ship < std::ssize(window) ? window[ship] : 0);
  }
  return rates;
}

float LearningCurves::window_seconds() const {
  return static_cast<float>(window_ticks_) / static_cast<float>(ticks_per_second_);
}

}  // namespace arena
