// The steps of a decision around the net itself: feeding it, choosing between its action and a
// random one, and judging whether the tick is worth learning from.
#pragma once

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
  Seats(const Design& design, const Channels& channels, int first_slot, int count);

  float* held(std::size_t drive) const { return memory.at((drive + 1) * padded); }
  float* last_change() const { return memory.data(); }

  Wiring wiring;
  const Rule* rule;
  int first;
  int ships;
  int padded;
  ShipSet learning = 0;
  ShipSet exploring = 0;
  Aligned<float> memory;
};

void read_inputs(const Seats& seats, const Signals& signals, Columns& inputs);

// Works out each ship's memo key, and returns the ships whose key is not the one in `old_keys`.
ShipSet read_keys(const Seats& seats, const Signals& signals, const float* old_keys, float* keys);

// Sets the held actions and who is exploring, and `proposed` if the rule needs it.
void choose_actions(Seats& seats, const Columns& outputs, Signals& signals);

// Returns the ships that learn from this tick, and writes target - output for them.
ShipSet judge(Seats& seats, const Columns& outputs, const Signals& signals, Columns& misses);

}  // namespace arena
