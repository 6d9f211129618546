// Remembers the outputs of nets whose inputs take few values, until their weights change. A coarse
// sensor changes on a minority of ticks and returns to the same few values, so most ticks need no
// inference at all.
#pragma once

#include <array>

#include "common/core/batch.hpp"
#include "common/core/page_pool.hpp"

namespace arena {

class Memo {
 public:
  // Keys go from 0 to `keys` - 1.
  Memo(int ships, int keys, int outputs, PagePool& pool);

  // The key that each ship's entry in `outputs()` belongs to, or -1.
  float* current_keys() { return current_keys_.data(); }
  const Columns& outputs() const { return outputs_; }

  // Finds the entries of `ships` for their current keys, and returns the ships whose entry is new.
  ShipSet look_up(ShipSet ships);
  // Takes their outputs, which lie ship after ship and are followed by a group that may be read.
  void remember(ShipSet ships, const float* outputs);
  // Brings `outputs()` up to the entries that were found for `ships`.
  void recall(ShipSet ships);
  void forget(ShipSet ships);

 private:
  // A ship fills its entries in order, so the few that it uses between lessons share cache lines.
  // One that has filled them all starts again.
  static constexpr int kEntries = 48;

  void clear(int slot);

  int keys_;
  int width_;
  int floats_each_;
  std::array<float, kBatchShips> current_keys_{};
  std::array<std::int32_t, kBatchShips> filled_{};
  std::array<std::int32_t, kBatchShips> found_{};  // where in `entries_`
  Columns outputs_;
  Aligned<std::uint8_t> places_;  // for each ship and key: 1 + its entry, or 0
  std::shared_ptr<float[]> entries_;
};

}  // namespace arena
