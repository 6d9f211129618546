// Each ship's points over its whole life, in a fixed amount of memory: when the windows run out,
// neighbours merge and windows become twice as long.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/sim/scene.hpp"

namespace arena {

class LearningCurves {
 public:
  LearningCurves(int ships, int ticks_per_second);

  // Points count from one scene to the next, unless a reset came between.
  void record(const Scene& scene);
  // Forgets all ships but the first so many.
  void keep_first(int ships);

  // Points a minute in each finished window, oldest first.
  std::vector<float> curve(int ship) const;
  float window_seconds() const;

 private:
  void merge_pairs();

  int ticks_per_second_;
  std::size_t most_windows_;
  Tick window_ticks_;
  Tick open_ticks_ = 0;
  std::optional<Tick> last_tick_;
  std::uint32_t last_resets_ = 0;
  std::vector<std::int32_t> last_scores_;
  std::vector<std::int32_t> open_points_;
  std::vector<std::vector<float>> windows_;
};

}  // namespace arena
