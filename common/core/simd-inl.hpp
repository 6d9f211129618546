// Vector types, and maths that gives the same bits on every instruction set: only correctly
// rounded operations, in a fixed order.
#if defined(ARENA_SIMD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ARENA_SIMD_INL
#undef ARENA_SIMD_INL
#else
#define ARENA_SIMD_INL
#endif

#include <hwy/highway.h>

#include <numbers>

#include "common/core/batch.hpp"

// For a lambda in a kernel, whose vectors must stay in registers.
#define ARENA_INLINE __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, kGroup> kFloats;
inline constexpr hn::RebindToUnsigned<decltype(kFloats)> kWords;
inline constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(kFloats));

using Floats = hn::Vec<decltype(kFloats)>;
using Words = hn::Vec<decltype(kWords)>;
using Ints = hn::Vec<decltype(kInts)>;
using Mask = hn::Mask<decltype(kFloats)>;

HWY_INLINE Floats all(float value) {
  return hn::Set(kFloats, value);
}
HWY_INLINE Floats load(const float* from) {
  return hn::LoadU(kFloats, from);
}
HWY_INLINE void store(Floats values, float* to) {
  hn::StoreU(values, kFloats, to);
}
HWY_INLINE void store_if(Mask mask, Floats values, float* to) {
  store(hn::IfThenElse(mask, values, load(to)), to);
}
// 1 where the mask holds, else 0.
HWY_INLINE Floats indicator(Mask mask) {
  return hn::IfThenElseZero(mask, all(1));
}

// The lanes of a vector that starts at `slot`, as a set and back.
HWY_INLINE ShipSet to_set(Mask mask, int slot) {
  std::uint8_t bits[8] = {};
  hn::StoreMaskBits(kFloats, mask, bits);
  return ShipSet{bits[0]} << slot;
}
HWY_INLINE Mask to_mask(ShipSet ships, int slot) {
  const std::uint8_t bits[8] = {static_cast<std::uint8_t>(ships >> slot)};
  return hn::LoadMaskBits(kFloats, bits);
}

// NaN becomes `low`, which the order of the operands ensures on every instruction set.
HWY_INLINE Floats clamp(Floats x, float low, float high) {
  return hn::Min(hn::Max(x, all(low)), all(high));
}

HWY_INLINE Floats length(Floats x, Floats y) {
  return hn::Sqrt(x * x + y * y);
}

// 2 to the power of x, within 3e-7 of its value.
HWY_INLINE Floats exp2(Floats x) {
  x = clamp(x, -60, 60);
  // Adding 1.5 * 2^23 rounds to a whole number, and leaves that number in the low bits.
  const Floats shifted = x + all(12582912.0f);
  const Floats f = x - (shifted - all(12582912.0f));
  const Floats square = f * f;
  const Floats fraction = (all(1.0f) + f * all(0.693146978f)) +
                          square * ((all(0.240222421f) + f * all(0.0555073374f)) +
                                    square * (all(0.00967151264f) + f * all(0.00132647272f)));
  const Words exponent = hn::ShiftLeft<23>(hn::BitCast(kWords, shifted));
  return hn::BitCast(kFloats, hn::BitCast(kWords, fraction) + exponent);
}

HWY_INLINE Floats exp(Floats x) {
  return exp2(x * all(std::numbers::log2e_v<float>));
}

HWY_INLINE Floats sigmoid(Floats x) {
  return all(1) / (all(1) + exp2(x * all(-std::numbers::log2e_v<float>)));
}

HWY_INLINE Floats tanh(Floats x) {
  return all(2) / (all(1) + exp2(x * all(-2 * std::numbers::log2e_v<float>))) - all(1);
}

}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
