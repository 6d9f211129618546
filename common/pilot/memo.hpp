// Remembers the outputs of nets whose inputs take few values, until their weights change. A coarse
// sensor changes on a minority of ticks and returns to the same few values, so most ticks need no
// inference at all.
#pragma once

#include <array>
#include <vector>

#include "common/core/batch.hpp"

namespace arena {

class Memo {
 public:
  Memo(int ships, int outputs);

  // The key that each ship's entry in `outputs()` belongs to, or -1.
  const float* current_keys() const { return current_keys_.data(); }
  Columns& outputs() { return outputs_; }

  // Brings the outputs of `ships` up to their new `keys`, and returns those that it couldn't.
  ShipSet recall(ShipSet ships, const float* keys);
  // Notes the outputs that were worked out for those.
  void remember(ShipSet ships);
  void forget(ShipSet ships);

 private:
  static constexpr int kEntries = 32;  // a key has one place: its remainder
  static constexpr std::uint8_t kEmpty = 255;

  float* entry(int slot, int key) const {
    return entries_.at((slot * kEntries + key % kEntries) * width_);
  }

  int width_;
  std::array<float, kBatchShips> current_keys_{};
  Columns outputs_;
  std::vector<std::array<std::uint8_t, kEntries>> keys_;
  Aligned<float> entries_;
};

}  // namespace arena
