#include "common/games/harvest/scanners.hpp"

#include <fmt/core.h>

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/games/harvest/scanners.cpp"
#include "common/core/simd_targets.hpp"

#include "common/core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::harvest::HWY_NAMESPACE {
namespace {

using namespace arena::HWY_NAMESPACE;
using PerRay = std::array<float, kRays>;

constexpr float kHalfNearGap = 60;  // at which a `near` input reads 0.5

constexpr PerRay ray_components(float Point::* axis) {
  PerRay components{};
  for (int ray = 0; ray < kRays; ++ray) components[ray] = ray_direction(ray).*axis;
  return components;
}
constexpr PerRay kRayX = ray_components(&Point::x);
constexpr PerRay kRayY = ray_components(&Point::y);

// The circles that rays from `first` to `last` might meet: all but those wholly to one side.
HWY_INLINE ShipSet in_sector(const Circles& circles, Point from, int first, int last) {
  constexpr float kSlack = 1;  // far more than any rounding
  ShipSet found = 0;
  for (int i = 0; i < circles.count; i += kLanes) {
    const Floats dx = load(&circles.x[i]) - all(from.x);
    const Floats dy = load(&circles.y[i]) - all(from.y);
    const Floats before = dx * all(kRayY[first]) - dy * all(kRayX[first]);
    const Floats beyond = dy * all(kRayX[last]) - dx * all(kRayY[last]);
    found |= to_set(hn::Max(before, beyond) < load(&circles.radius[i]) + all(kSlack), i);
  }
  return found & first_slots(circles.count);
}

Scan scan_circles(const Circles& circles, Point from) {
  Scan scan;
  for (int ray = 0; ray < kRays; ray += kLanes) {
    const Floats ray_x = load(&kRayX[ray]);
    const Floats ray_y = load(&kRayY[ray]);
    Floats sum = all(0);
    Floats first = hn::Inf(kFloats);
    for (ShipSet left = in_sector(circles, from, ray, ray + kLanes - 1); left != 0;
         left &= left - 1) {
      const int i = std::countr_zero(left);
      const Floats dx = all(circles.x[i] - from.x);
      const Floats dy = all(circles.y[i] - from.y);
      const Floats aside = dx * ray_y - dy * ray_x;
      const Floats room = all(circles.radius[i] * circles.radius[i]) - aside * aside;
      const Floats along = dx * ray_x + dy * ray_y;
      const Floats half_chord = hn::Sqrt(hn::Abs(room));
      const Floats reach = hn::Max(along - half_chord, all(0));
      const Mask meets =
          hn::And(hn::And(room >= all(0), along + half_chord >= all(0)), reach <= all(kRayLength));
      const Floats share = reach * all(1 / kRayLength);
      sum += hn::IfThenElseZero(meets, all(1) - share * share);
      first = hn::IfThenElse(meets, hn::Min(first, reach), first);
    }
    store(sum, &scan.sum[ray]);
    store(first, &scan.first[ray]);
  }
  return scan;
}

// A player keeps its radius from the borders, so this is never 0 / 0.
HWY_INLINE Floats reach_to_border(Floats direction, float from, float size) {
  return hn::IfThenElse(direction < all(0), all(from), all(size - from)) / hn::Abs(direction);
}

PerRay scan_borders(Point from) {
  PerRay reach;
  for (int ray = 0; ray < kRays; ray += kLanes) {
    store(hn::Min(reach_to_border(load(&kRayX[ray]), from.x, kFieldSize.x),
                  reach_to_border(load(&kRayY[ray]), from.y, kFieldSize.y)),
          &reach[ray]);
  }
  return reach;
}

HWY_INLINE PerRay nearness(PerRay reach) {
  for (int ray = 0; ray < kRays; ray += kLanes) {
    const Floats gap = hn::Max(load(&reach[ray]) - all(kPlayerRadius), all(0));
    store(all(kHalfNearGap) / (all(kHalfNearGap) + gap), &reach[ray]);
  }
  return reach;
}

void sense_field(const Field& field, SensorMask sensors, Columns& inputs, int slot) {
  const auto put = [&](int input, const auto& values) {
    for (const float value : values) inputs[input++][slot] = value;
  };
  for (const Colour colour : {kRed, kGreen}) {
    const Scan scan = scan_circles(field.circles[colour], field.player);
    if ((sensors & kRaySensors) != 0) put(kFirstSumInput + colour * kRays, scan.sum);
    if ((sensors & kNearSensors) != 0) put(kFirstNearInput + colour * kRays, nearness(scan.first));
  }
  const Point share{field.player.x / kFieldSize.x, field.player.y / kFieldSize.y};
  put(kFirstBorderInput, std::array{1 - share.x, share.x, 1 - share.y, share.y});
  if ((sensors & kWallSensors) != 0) put(kFirstWallInput, nearness(scan_borders(field.player)));
}

}  // namespace
}  // namespace arena::harvest::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena::harvest {

HWY_EXPORT(scan_circles);
HWY_EXPORT(scan_borders);
HWY_EXPORT(sense_field);

Channels channels() {
  Channels channels{.actions = {{"vx", "pixels a tick, rightward", -kTopSpeed, kTopSpeed},
                                {"vy", "pixels a tick, downward", -kTopSpeed, kTopSpeed}}};
  std::vector<Channel>& inputs = channels.inputs;
  const auto add_rays = [&](const char* name, const char* meaning) {
    for (int ray = 0; ray < kRays; ++ray)
      inputs.push_back({fmt::format("{}_{}", name, ray), meaning});
  };
  add_rays("red", "the sum of 1 - (d / 1000)^2 over the red circles on this ray");
  add_rays("green", "the sum of 1 - (d / 1000)^2 over the green circles on this ray");
  inputs.insert(inputs.end(), {{"left_border", "1 - x / 1000"},
                               {"right_border", "x / 1000"},
                               {"top_border", "1 - y / 500"},
                               {"bottom_border", "y / 500"}});
  add_rays("near_red", "60 / (60 + the gap to the first red circle on this ray)");
  add_rays("near_green", "60 / (60 + the gap to the first green circle on this ray)");
  add_rays("near_wall", "60 / (60 + the gap to the border along this ray)");

  const auto add_set = [&](const char* name, int first, int end) {
    std::vector<int> members(end - first);
    std::iota(members.begin(), members.end(), first);
    channels.sensor_sets.push_back({name, members});
  };
  add_set("rays", kFirstSumInput, kFirstNearInput);
  add_set("near", kFirstNearInput, kFirstWallInput);
  add_set("walls", kFirstWallInput, kInputs);
  return channels;
}

Scan scan(const Circles& circles, Point from) {
  return HWY_DYNAMIC_DISPATCH(scan_circles)(circles, from);
}

std::array<float, kRays> scan_walls(Point from) {
  return HWY_DYNAMIC_DISPATCH(scan_borders)(from);
}

void sense(const Field& field, SensorMask sensors, Columns& inputs, int slot) {
  HWY_DYNAMIC_DISPATCH(sense_field)(field, sensors, inputs, slot);
}

}  // namespace arena::harvest
#endif
