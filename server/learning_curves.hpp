// Each ship's points over its whole life, in a fixed amount of memory: when the windows run out,
// neighbours merge and windows become twice as long.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/core/tick.hpp"

namespace arena {

class LearningCurves {
 public:
  LearningCurves(int ships, int ticks_per_second);

  // Takes every ship's total after `ticks` more ticks.
  void record(Tick ticks, std::span<const std::int32_t> scores);
  // The totals start again from zero; the curves go on.
  void scores_cleared();

  // Points a minute in each finished window, oldest first.
  std::vector<float> curve(int ship) const;
  float window_seconds() const;

 private:
  void merge_pairs();

  int ticks_per_second_;
  std::size_t most_windows_;
  Tick window_ticks_;
  Tick open_ticks_ = 0;
  std::vector<std::int32_t> last_scores_;
  std::vector<std::int32_t> open_points_;
  std::vector<std::vector<float>> windows_;
};

}  // namespace arena
