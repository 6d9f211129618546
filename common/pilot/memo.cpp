#include "common/pilot/memo.hpp"

namespace arena {

Memo::Memo(int ships, int outputs)
    : width_(outputs), outputs_(outputs), keys_(ships), entries_(ships * kEntries * outputs) {
  forget(first_slots(ships));
}

ShipSet Memo::recall(ShipSet ships, const float* keys) {
  ShipSet unknown = 0;
  // Hits and misses come in no order, so they are sorted first, without a branch to mispredict.
  for_each_slot(ships, [&](int slot) {
    current_keys_[slot] = keys[slot];
    const auto key = static_cast<std::uint8_t>(keys[slot]);
    unknown |= ShipSet{keys_[slot][key % kEntries] != key} << slot;
  });
  for_each_slot(ships & ~unknown, [&](int slot) {
    const float* known = entry(slot, static_cast<int>(keys[slot]));
    for (int output = 0; output < width_; ++output) outputs_[output][slot] = known[output];
  });
  return unknown;
}

void Memo::remember(ShipSet ships) {
  for_each_slot(ships, [&](int slot) {
    const auto key = static_cast<std::uint8_t>(current_keys_[slot]);
    keys_[slot][key % kEntries] = key;
    float* known = entry(slot, key);
    for (int output = 0; output < width_; ++output) known[output] = outputs_[output][slot];
  });
}

void Memo::forget(ShipSet ships) {
  for_each_slot(ships, [&](int slot) {
    current_keys_[slot] = -1;
    keys_[slot].fill(kEmpty);
  });
}

}  // namespace arena
