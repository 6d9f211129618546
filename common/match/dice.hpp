// The random bits that exploring pilots get each tick.
#pragma once

#include "common/core/batch.hpp"
#include "common/core/tick.hpp"

namespace arena {

// Writes 32 bits for each slot, which depend only on the seed, the ship and the tick.
void roll_dice(std::uint64_t seed, Batch batch, Tick tick, std::uint32_t* dice);

}  // namespace arena
