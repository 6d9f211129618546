#include "common/pilot/memo.hpp"

#include <cstring>

namespace arena {

// Outputs are copied a whole group at a time, so each ship's entries have a group to spare.
Memo::Memo(int ships, int keys, int outputs, PagePool& pool)
    : keys_(keys),
      width_(outputs),
      floats_each_(round_up(std::min(keys, kEntries) * outputs + kGroup, kGroup)),
      outputs_(round_up(outputs, kGroup)),
      places_(ships * keys),
      entries_(pool.take(ships * floats_each_)) {
  forget(first_slots(ships));
}

ShipSet Memo::look_up(ShipSet ships) {
  ShipSet unknown = 0;
  for_each_slot(ships, [&, keys = keys_, width = width_, floats_each = floats_each_,
                        places = places_.data(), entries = entries_.get()](int slot) {
    std::uint8_t& place = places[slot * keys + static_cast<int>(current_keys_[slot])];
    if (filled_[slot] == kEntries && place == 0) clear(slot);
    // Hits and misses come in no order, so they are told apart without a branch to mispredict.
    const int missing = place == 0 ? 1 : 0;
    const int filled = filled_[slot] + missing;
    const int found = place | (filled & -missing);
    const int at = slot * floats_each + (found - 1) * width;
    filled_[slot] = filled;
    place = found;
    found_[slot] = at;
    unknown |= ShipSet(missing) << slot;
    __builtin_prefetch(entries + at);
  });
  return unknown;
}

void Memo::remember(ShipSet ships, const float* outputs) {
  for (int first = 0; first < width_; first += kGroup) {
    const float* from = outputs + first;
    for_each_slot(ships, [&, width = width_, entries = entries_.get() + first](int slot) {
      std::memcpy(entries + found_[slot], std::exchange(from, from + width),
                  kGroup * sizeof(float));
    });
  }
}

void Memo::recall(ShipSet ships) {
  for (int first = 0; first < width_; first += kGroup) {
    for_each_slot(ships,
                  [&, entries = entries_.get() + first, columns = outputs_[first]](int slot) {
                    const float* const entry = entries + found_[slot];
#pragma GCC unroll 8
                    for (int i = 0; i < kGroup; ++i) columns[i * kBatchShips + slot] = entry[i];
                  });
  }
}

void Memo::clear(int slot) {
  filled_[slot] = 0;
  std::fill_n(places_.at(slot * keys_), keys_, 0);
}

void Memo::forget(ShipSet ships) {
  for_each_slot(ships, [&](int slot) {
    current_keys_[slot] = -1;
    clear(slot);
  });
}

}  // namespace arena
