#include "common/games/lander/flight.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/games/lander/flight.cpp"
#include "common/core/simd_targets.hpp"

#include "common/core/trig-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {
namespace {

using lander::Landers;

constexpr float kTickSeconds = 1.0f / lander::kTicksPerSecond;
constexpr SensorMask kGroundSensors = 2;

struct Flight {
  Floats x, height, vx, vy, angle, thrust, fuel;
};

HWY_INLINE Flight load_flight(const Landers& ships, int ship) {
  return {load(ships.x.at(ship)),   load(ships.height.at(ship)), load(ships.vx.at(ship)),
          load(ships.vy.at(ship)),  load(ships.angle.at(ship)),  load(ships.thrust.at(ship)),
          load(ships.fuel.at(ship))};
}

// One tick under the controls in `slot`.
HWY_INLINE Flight advance(Flight ship, const Columns& controls, int slot, float gravity) {
  const Mask held = load(controls[lander::kThrottle] + slot) > all(0.5f);
  ship.thrust =
      clamp(ship.thrust + hn::IfThenElse(held, all(100), all(-200)), 0, lander::kFullThrust);
  ship.fuel = hn::Max(ship.fuel - ship.thrust / all(300), all(0));
  ship.thrust = hn::IfThenZeroElse(ship.fuel < all(0.1f), ship.thrust);
  const Floats push = all(50) * ship.thrust / (all(5000) + ship.fuel);
  ship.vy += (push * cos_degrees(ship.angle) - all(gravity)) * all(kTickSeconds);
  ship.vx -= push * sin_degrees(ship.angle) * all(kTickSeconds);
  ship.height += ship.vy * all(kTickSeconds);
  ship.x += ship.vx * all(kTickSeconds);
  ship.angle += all(2) * load(controls[lander::kTurn] + slot);
  return ship;
}

HWY_INLINE Floats ground_at(const lander::Site& site, Floats x) {
  if (site.level()) return all(0);
  const Floats place = clamp((x + all(lander::kHalfField)) * all(1 / lander::kKnotSpacing), 0,
                             lander::kKnots - 1.001f);
  const auto knot = hn::ConvertTo(kInts, place);
  const Floats left = hn::GatherIndex(kFloats, site.ground.data(), knot);
  const Floats right = hn::GatherIndex(kFloats, site.ground.data() + 1, knot);
  return left + (right - left) * (place - hn::ConvertTo(kFloats, knot));
}

// What online learners shrink. One tick hardly moves a lander, so instead of its distance from the
// pad this is how far its descent and its lean are from those of a gentle approach.
HWY_INLINE Floats straying(const Flight& flight, const Landers& ships, int ship) {
  const Floats offset = flight.x - load(ships.pad_x.at(ship));
  const Floats height = flight.height - load(ships.pad_height.at(ship));
  const Floats excess_vx = flight.vx + clamp(offset * all(0.25f), -5, 5);
  const Floats lean = clamp(excess_vx * all(10), -35, 35) * clamp(height * all(0.15f), 0, 1);
  const Floats descent = clamp(all(1) + all(0.2f) * (height - hn::Abs(offset)), 0, 5);
  return hn::Abs(flight.vy + descent) + hn::Abs(wrap_degrees(flight.angle) - lean) * all(0.02f);
}

void sense_landers(const Landers& ships, Batch batch, SensorMask sensors, Columns& inputs) {
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    const int ship = batch.first + slot;
    const Flight flight = load_flight(ships, ship);
    int input = 0;
    const auto put = [&](Floats value, float scale)
                         HWY_ATTR { store(value * all(scale), inputs[input++] + slot); };
    put(load(ships.pad_x.at(ship)) - flight.x, 1.0f / 20);
    put(flight.height - load(ships.pad_height.at(ship)), 1.0f / 20);
    put(flight.vx, 1.0f / 5);
    put(flight.vy, 1.0f / 5);
    put(wrap_degrees(flight.angle), 1.0f / 30);
    put(flight.thrust, 1 / lander::kFullThrust);
    put(flight.fuel, 1.0f / 5000);
    if ((sensors & kGroundSensors) == 0) continue;
    for (const float aside : {-12.0f, -5.0f, 0.0f, 5.0f, 12.0f}) {
      put(flight.height - ground_at(ships.site, flight.x + all(aside)), 1.0f / 20);
    }
  }
}

void preview_landers(const Landers& ships, Batch batch, Signals& signals) {
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    const int ship = batch.first + slot;
    const Flight before = load_flight(ships, ship);
    const Flight after = advance(before, signals.proposed, slot, ships.gravity);
    store(straying(after, ships, ship) - straying(before, ships, ship),
          signals.proposed_change.data() + slot);
  }
}

ShipSet fly_landers(Landers& ships, Batch batch, ShipSet flying, Signals& signals) {
  ShipSet landed = 0;
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    const int ship = batch.first + slot;
    const Mask moves = to_mask(flying, slot);
    const Flight before = load_flight(ships, ship);
    const Flight after = advance(before, signals.actions, slot, ships.gravity);
    const Floats change = straying(after, ships, ship) - straying(before, ships, ship);
    store(change, signals.change.data() + slot);
    const Mask down = after.height - ground_at(ships.site, after.x) <= all(0.01f);
    landed |= to_set(down, slot);
    store_if(moves, after.x, ships.x.at(ship));
    store_if(moves, after.height, ships.height.at(ship));
    store_if(moves, after.vx, ships.vx.at(ship));
    store_if(moves, after.vy, ships.vy.at(ship));
    store_if(moves, after.angle, ships.angle.at(ship));
    store_if(moves, after.thrust, ships.thrust.at(ship));
    store_if(moves, after.fuel, ships.fuel.at(ship));
    store_if(moves, load(signals.actions[lander::kTurn] + slot), ships.turn.at(ship));
    store_if(moves, indicator(down), ships.down.at(ship));
  }
  return landed & flying;
}

}  // namespace
}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena {

HWY_EXPORT(sense_landers);
HWY_EXPORT(preview_landers);
HWY_EXPORT(fly_landers);

Channels lander::channels() {
  return {.inputs = {{"pad_dx", "(pad x - x) / 20 m"},
                     {"height", "above the pad, / 20 m"},
                     {"vx", "rightward, / 5 m/s"},
                     {"vy", "upward, / 5 m/s"},
                     {"angle", "anticlockwise from upright, wrapped to 180 degrees, / 30"},
                     {"thrust", "0 to 1"},
                     {"fuel", "/ 5000"},
                     {"ground_far_left", "height above the ground 12 m to the left, / 20 m"},
                     {"ground_left", "the same, 5 m to the left"},
                     {"ground_below", "the same, straight below"},
                     {"ground_right", "the same, 5 m to the right"},
                     {"ground_far_right", "the same, 12 m to the right"}},
          .sensor_sets = {{"flight", {0, 1, 2, 3, 4, 5, 6}}, {"ground", {7, 8, 9, 10, 11}}},
          .actions = {{"throttle", "held above 0.5: thrust builds up; else it dies down"},
                      {"turn", "anticlockwise, 2 degrees a tick at 1", -1, 1}}};
}

void lander::sense(const Landers& ships, Batch batch, SensorMask sensors, Columns& inputs) {
  HWY_DYNAMIC_DISPATCH(sense_landers)(ships, batch, sensors, inputs);
}

void lander::preview(const Landers& ships, Batch batch, Signals& signals) {
  HWY_DYNAMIC_DISPATCH(preview_landers)(ships, batch, signals);
}

ShipSet lander::fly(Landers& ships, Batch batch, ShipSet flying, Signals& signals) {
  return HWY_DYNAMIC_DISPATCH(fly_landers)(ships, batch, flying, signals);
}

}  // namespace arena
#endif
