// Keeps the ships that are not in flight as they are.
#if defined(ARENA_SOLO_GAME_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ARENA_SOLO_GAME_INL
#undef ARENA_SOLO_GAME_INL
#else
#define ARENA_SOLO_GAME_INL
#endif

#include "common/core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {

HWY_INLINE void store_where(Mask mask, Floats values, float* to) {
  store(hn::IfThenElse(mask, values, load(to)), to);
}

}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
