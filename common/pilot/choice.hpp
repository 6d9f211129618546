// The steps of a decision around the net itself: feeding it, choosing between its action and a
// random one, and judging whether the tick is worth learning from.
#pragma once

#include "common/core/page_pool.hpp"
#include "common/core/signals.hpp"
#include "common/pilot/learners.hpp"
#include "common/pilot/wiring.hpp"

namespace arena {

// How a ship's 32 random bits are spent: the low ones are the random action, one for each output.
inline constexpr int kActionBits = 8;
inline constexpr int kIdleBits = 10;
inline constexpr int kExploreBits = 14;

// Ships of one design in consecutive slots of a batch. Their own columns and sets count from 0.
struct Seats {
  Seats(const Design& design, const Channels& channels, int first_slot, int count, PagePool& pool);

  float* held(std::size_t drive) const { return memory.get() + (drive + 1) * padded; }
  float* last_change() const { return memory.get(); }

  Wiring wiring;
  const Rule* rule;
  int first;
  int ships;
  int padded;
  ShipSet learning = 0;
  ShipSet exploring = 0;
  std::shared_ptr<float[]> memory;
};

void read_inputs(const Seats& seats, const Signals& signals, Columns& inputs);

// Brings each ship's memo key up to date, and returns the ships whose key has changed.
ShipSet read_keys(const Seats& seats, const Signals& signals, float* keys);

// Sets the held actions and who is exploring, and `proposed` if the rule needs it.
void choose_actions(Seats& seats, const Columns& outputs, Signals& signals);

// Returns the ships that learn from this tick, and writes target - output for them.
ShipSet judge(Seats& seats, const Columns& outputs, const Signals& signals, Columns& misses);

}  // namespace arena
