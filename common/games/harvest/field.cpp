#include "common/games/harvest/field.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/games/harvest/field.cpp"
#include "common/core/simd_targets.hpp"

#include "common/core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::harvest::HWY_NAMESPACE {
namespace {

using namespace arena::HWY_NAMESPACE;

constexpr float kRebound = 0.7f;

struct Group {
  Floats x, y, radius;
};

HWY_INLINE Group load_group(const Circles& circles, int first) {
  return {load(&circles.x[first]), load(&circles.y[first]), load(&circles.radius[first])};
}

// Those that overlap a circle at `at`, among the first `count`.
HWY_INLINE ShipSet overlapping(const Circles& circles, int count, Point at, float radius) {
  ShipSet found = 0;
  for (int i = 0; i < count; i += kLanes) {
    const Group group = load_group(circles, i);
    const Floats dx = group.x - all(at.x);
    const Floats dy = group.y - all(at.y);
    const Floats reach = group.radius + all(radius);
    found |= to_set(dx * dx + dy * dy < reach * reach, i);
  }
  return found & first_slots(count);
}

// Whether circles are more than `inset` beyond a border on this axis, and heading on outward.
HWY_INLINE Mask outbound(Floats position, Floats velocity, Floats inset, float size) {
  return hn::Or(hn::And(position < inset, velocity < all(0)),
                hn::And(position > all(size) - inset, velocity > all(0)));
}

// Moves circles along one axis, and returns the reds that have left by it.
HWY_INLINE ShipSet glide(Colour colour, const Circles& circles, float* positions, float* velocities,
                         float size) {
  ShipSet gone = 0;
  for (int i = 0; i < circles.count; i += kLanes) {
    const Floats radius = load(&circles.radius[i]);
    const Floats velocity = load(velocities + i);
    const Floats position = load(positions + i) + velocity;
    store(position, positions + i);
    if (colour == kRed) {
      gone |= to_set(outbound(position, velocity, hn::Neg(radius), size), i);
    } else {
      const Mask bounces = outbound(position, velocity, radius, size);
      store(hn::IfThenElse(bounces, velocity * all(-kRebound), velocity), velocities + i);
    }
  }
  return gone;
}

// Two circles that are closing in swap their speeds along the line between them.
void collide(Circles& circles, int first, int second) {
  Circle one = circles.get(first);
  Circle other = circles.get(second);
  const Point line = unit(other.at - one.at);
  const Point relative = one.velocity - other.velocity;
  const float closing = relative.x * line.x + relative.y * line.y;
  if (closing <= 0) return;
  one.velocity = one.velocity - line * closing;
  other.velocity = other.velocity + line * closing;
  circles.set(first, one);
  circles.set(second, other);
}

ShipSet drift_circles(Circles& circles, Colour colour, Point player) {
  circles.remove(glide(colour, circles, circles.x.data(), circles.vx.data(), kFieldSize.x) |
                 glide(colour, circles, circles.y.data(), circles.vy.data(), kFieldSize.y));
  for (int i = 1; i < circles.count; ++i) {
    const Circle circle = circles.get(i);
    for_each_slot(overlapping(circles, i, circle.at, circle.radius),
                  [&](int other) { collide(circles, i, other); });
  }
  return overlapping(circles, circles.count, player, kPlayerRadius);
}

float find_nearest_gap(const Circles& circles, Point at) {
  Floats nearest = all(kFieldSize.x);
  for (int i = 0; i < circles.count; i += kLanes) {
    const Group group = load_group(circles, i);
    const Floats gap =
        length(group.x - all(at.x), group.y - all(at.y)) - group.radius - all(kPlayerRadius);
    nearest = hn::IfThenElse(group.radius > all(0), hn::Min(nearest, gap), nearest);
  }
  return hn::GetLane(hn::MinOfLanes(kFloats, nearest));
}

}  // namespace
}  // namespace arena::harvest::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena::harvest {

HWY_EXPORT(drift_circles);
HWY_EXPORT(find_nearest_gap);

void Circles::set(int i, const Circle& circle) {
  x[i] = circle.at.x;
  y[i] = circle.at.y;
  vx[i] = circle.velocity.x;
  vy[i] = circle.velocity.y;
  radius[i] = circle.radius;
  id[i] = circle.id;
}

// The order is kept, so that scenes list props alike.
void Circles::remove(ShipSet gone) {
  if (gone == 0) return;
  int kept = 0;
  for_each_slot(first_slots(count) & ~gone, [&](int i) { set(kept++, get(i)); });
  while (count > kept) set(--count, {});
}

float nearest_gap(const Circles& circles, Point at) {
  return HWY_DYNAMIC_DISPATCH(find_nearest_gap)(circles, at);
}

ShipSet drift(Field& field, Colour colour) {
  return HWY_DYNAMIC_DISPATCH(drift_circles)(field.circles[colour], colour, field.player);
}

}  // namespace arena::harvest
#endif
