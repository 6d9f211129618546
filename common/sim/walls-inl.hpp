// How one vector of ships is stopped by walls and sees them. `plan` is where each ship's own plan
// starts among the blocks.
#if defined(ARENA_WALLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ARENA_WALLS_INL
#undef ARENA_WALLS_INL
#else
#define ARENA_WALLS_INL
#endif

#include "common/sim/thruster-inl.hpp"
#include "common/sim/walls.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {

// The column or row of a coordinate.
HWY_INLINE Ints block_of(Floats coordinate) {
  return hn::ConvertTo(kInts, coordinate * all(1 / kBlockSize));
}

HWY_INLINE Ints blocks_at(const Walls& walls, Floats x, Floats y) {
  return block_of(y) * hn::Set(kInts, walls.columns) + block_of(x);
}

HWY_INLINE Mask in_wall(const Walls& walls, Ints plan, Floats x, Floats y) {
  return gather(walls.solid, plan + blocks_at(walls, x, y)) > all(0);
}

struct Blocked {
  Motion motion;
  Floats impact;  // the speed that was lost
};

// Takes back each axis of a move that would put a corner of a ship in a wall. A ship is a square
// that reaches `half` from its centre; it and its moves must be smaller than a block.
HWY_INLINE Blocked block_move(const Walls& walls, Ints plan, const Motion& before, Motion after,
                              float half) {
  const Floats reach = all(half);
  const Floats side = after.x + hn::CopySign(reach, after.vx);
  const Mask stop_x = hn::Or(in_wall(walls, plan, side, before.y - reach),
                             in_wall(walls, plan, side, before.y + reach));
  after.x = hn::IfThenElse(stop_x, before.x, after.x);
  const Floats end = after.y + hn::CopySign(reach, after.vy);
  const Mask stop_y = hn::Or(in_wall(walls, plan, after.x - reach, end),
                             in_wall(walls, plan, after.x + reach, end));
  after.y = hn::IfThenElse(stop_y, before.y, after.y);
  return {{after.x, after.y, hn::IfThenZeroElse(stop_x, after.vx),
           hn::IfThenZeroElse(stop_y, after.vy)},
          hn::Max(hn::IfThenElseZero(stop_x, hn::Abs(after.vx)),
                  hn::IfThenElseZero(stop_y, hn::Abs(after.vy)))};
}

// As `distance_to_wall`. It steps from each block that the ray enters to the next.
HWY_INLINE Floats cast_ray(const Walls& walls, Ints plan, Floats x, Floats y, Point direction,
                           float range) {
  struct Axis {
    Floats crossing;  // how far along the ray the next line between blocks is
    float spacing;
    int stride;
  };
  const auto axis = [](Floats from, float heading, int stride) HWY_ATTR {
    const float stretch = 1 / std::max(std::abs(heading), 1e-9f);
    const Floats behind = from - hn::ConvertTo(kFloats, block_of(from)) * all(kBlockSize);
    const Floats ahead = heading < 0 ? behind : all(kBlockSize) - behind;
    return heading == 0
               ? Axis{all(HUGE_VALF), 0, 0}
               : Axis{ahead * all(stretch), kBlockSize * stretch, heading < 0 ? -stride : stride};
  };
  Axis across = axis(x, direction.x, 1);
  Axis down = axis(y, direction.y, walls.columns);
  Ints block = plan + blocks_at(walls, x, y);
  Floats found = all(range);
  for (;;) {
    const Mask sideways = across.crossing < down.crossing;
    const Floats next = hn::IfThenElse(sideways, across.crossing, down.crossing);
    const Mask going = next < found;
    if (hn::AllFalse(kFloats, going)) return hn::Max(found, all(0));
    const Ints stride = hn::IfThenElse(hn::RebindMask(kInts, sideways),
                                       hn::Set(kInts, across.stride), hn::Set(kInts, down.stride));
    block = block + hn::IfThenElseZero(hn::RebindMask(kInts, going), stride);
    found = hn::IfThenElse(hn::And(going, gather(walls.solid, block) > all(0)), next, found);
    across.crossing = across.crossing + hn::IfThenElseZero(sideways, all(across.spacing));
    down.crossing = down.crossing + hn::IfThenZeroElse(sideways, all(down.spacing));
  }
}

}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
