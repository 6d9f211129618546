// How thruster ships bump into each other and pick out the nearest things, for one vector of ships.
#if defined(ARENA_ENCOUNTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ARENA_ENCOUNTER_INL
#undef ARENA_ENCOUNTER_INL
#else
#define ARENA_ENCOUNTER_INL
#endif

#include "common/sim/thruster-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {

inline constexpr float kFar = 1e9f;

// A ship's own index stands for no rival.
HWY_INLINE Mask is_other(Ints rival, int ship) {
  return hn::RebindMask(kFloats, rival != hn::Iota(kInts, ship));
}

HWY_INLINE Motion seen_motion(const Snapshot& seen, Ints ship) {
  return {gather(seen.x, ship), gather(seen.y, ship), gather(seen.vx, ship), gather(seen.vy, ship)};
}

// Keeps the nearest of the things that it is offered, in order. Places not taken hold zeros.
template <int Count>
struct Nearest {
  HWY_INLINE Nearest() {
    for (int k = 0; k < Count; ++k) {
      motions[k] = {all(0), all(0), all(0), all(0)};
      gaps[k] = all(kFar);
    }
  }

  // A gap of kFar or more is never kept.
  HWY_INLINE void offer(Motion motion, Floats gap) {
    for (int k = 0; k < Count; ++k) {
      const Mask nearer = gap < gaps[k];
      const Motion kept = choose(nearer, motion, motions[k]);
      motion = choose(nearer, motions[k], motion);
      motions[k] = kept;
      swap_if(nearer, gap, gaps[k]);
    }
  }

  Motion motions[Count];
  Floats gaps[Count];
};

// Ships are equal elastic discs, and each works out its own half of a collision. This adds to
// `after` what `rival` does to a ship that was at `before` when `seen` was taken.
HWY_INLINE Motion bump(const Motion& before, const Motion& after, int ship, Ints rival,
                       const Snapshot& seen, Point bounds) {
  // Ships at the very same place still need a direction to part in.
  const Floats nudge = hn::ConvertTo(kFloats, hn::Iota(kInts, ship) - rival);
  Floats dx = before.x - gather(seen.x, rival);
  const Floats dy = before.y - gather(seen.y, rival);
  const Floats square = dx * dx + dy * dy;
  const Mask touching = hn::And(is_other(rival, ship), square < all(kBumpDistance * kBumpDistance));
  if (hn::AllFalse(kFloats, touching)) return after;
  dx = hn::IfThenElse(square == all(0), clamp(nudge, -1, 1), dx);
  const Floats gap = hn::Max(length(dx, dy), all(1e-6f));
  const Floats nx = dx / gap;
  const Floats ny = dy / gap;
  const Floats push = (all(kBumpDistance) - gap) * all(0.5f);
  const Floats closing =
      hn::Max((gather(seen.vx, rival) - before.vx) * nx + (gather(seen.vy, rival) - before.vy) * ny,
              all(0));
  const Motion parted{clamp(after.x + nx * push, 0, bounds.x),
                      clamp(after.y + ny * push, 0, bounds.y),
                      clamp(after.vx + nx * closing, -1, 1), clamp(after.vy + ny * closing, -1, 1)};
  return choose(touching, parted, after);
}

}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
