#include "common/sim/walls.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/sim/walls.cpp"
#include "common/core/simd_targets.hpp"

#include "common/sim/walls-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {
namespace {

float cast_one_ray(const Walls& walls, int plan, Point from, Point direction, float range) {
  return hn::GetLane(cast_ray(walls, hn::Set(kInts, plan * walls.blocks()), all(from.x),
                              all(from.y), direction, range));
}

}  // namespace
}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena {

HWY_EXPORT(cast_one_ray);

float distance_to_wall(const Walls& walls, int plan, Point from, Point direction, float range) {
  return HWY_DYNAMIC_DISPATCH(cast_one_ray)(walls, plan, from, direction, range);
}

}  // namespace arena
#endif
