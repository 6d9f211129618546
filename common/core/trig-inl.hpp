// Sine and cosine of angles in degrees, with the same bits on every instruction set.
#if defined(ARENA_TRIG_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ARENA_TRIG_INL
#undef ARENA_TRIG_INL
#else
#define ARENA_TRIG_INL
#endif

#include "common/core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {

// The same direction, from -180 to 180.
HWY_INLINE Floats wrap_degrees(Floats angle) {
  // Adding 1.5 * 2^23 rounds to a whole number.
  const Floats turns = (angle * all(1.0f / 360) + all(12582912.0f)) - all(12582912.0f);
  return angle - turns * all(360);
}

// Taylor's series, which is within 2e-7 from -90 to 90.
HWY_INLINE Floats sin_of_acute(Floats angle) {
  const Floats x = angle * all(std::numbers::pi_v<float> / 180);
  const Floats square = x * x;
  Floats sum = all(-1.0f / 39'916'800);
  for (const float term : {1.0f / 362'880, -1.0f / 5040, 1.0f / 120, -1.0f / 6}) {
    sum = sum * square + all(term);
  }
  return x + x * square * sum;
}

HWY_INLINE Floats sin_degrees(Floats angle) {
  angle = wrap_degrees(angle);
  const Floats mirrored = hn::CopySign(all(180), angle) - angle;
  return sin_of_acute(hn::IfThenElse(hn::Abs(angle) > all(90), mirrored, angle));
}

HWY_INLINE Floats cos_degrees(Floats angle) {
  return sin_of_acute(all(90) - hn::Abs(wrap_degrees(angle)));
}

}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
