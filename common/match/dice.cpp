#include "common/match/dice.hpp"

#include "common/core/random.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/match/dice.cpp"
#include "common/core/simd_targets.hpp"

#include "common/core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {
namespace {

// MurmurHash3's finaliser over the ship's number, with half the key added at each round.
void hash_ships(std::uint64_t key, Batch batch, std::uint32_t* dice) {
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    Words x = hn::Iota(kWords, batch.first + slot + static_cast<std::uint32_t>(key));
    x = (x ^ hn::ShiftRight<16>(x)) * hn::Set(kWords, 0x85ebca6b);
    x = x + hn::Set(kWords, static_cast<std::uint32_t>(key >> 32));
    x = (x ^ hn::ShiftRight<13>(x)) * hn::Set(kWords, 0xc2b2ae35);
    hn::StoreU(x ^ hn::ShiftRight<16>(x), kWords, dice + slot);
  }
}

}  // namespace
}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena {

HWY_EXPORT(hash_ships);

void roll_dice(std::uint64_t seed, Batch batch, Tick tick, std::uint32_t* dice) {
  HWY_DYNAMIC_DISPATCH(hash_ships)(Random(seed, Purpose::dice, tick).bits(), batch, dice);
}

}  // namespace arena
#endif
