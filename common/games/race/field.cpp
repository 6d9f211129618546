#include "common/games/race/field.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/games/race/field.cpp"
#include "common/core/simd_targets.hpp"

#include "common/sim/encounter-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {
namespace {

using race::Field;

constexpr float kWellPeak = 0.12f;       // the pull of one well at its strongest
constexpr float kStrongestPull = 0.15f;  // a nozzle gives 0.2, so no ship is ever trapped
constexpr float kUnripeHandicap = 1000;  // more than the way across a race
constexpr float kClearLead = 40;

// Each axis has its own speed limit, so the longer one decides how long a flight takes.
HWY_INLINE Floats flight_ticks(Floats dx, Floats dy) {
  return hn::Max(hn::Abs(dx), hn::Abs(dy));
}

HWY_INLINE Mask is_called(const std::uint32_t* calls) {
  return hn::RebindMask(kFloats, hn::LoadU(kWords, calls) != hn::Zero(kWords));
}

void sense_field(const Field& field, const std::uint32_t* calls, int ship, InputWriter put) {
  const Motion own = load_motion(field.ships, ship);
  Floats dx[race::kTargets];
  Floats dy[race::kTargets];
  Floats wait[race::kTargets];
  Floats rival_ticks[race::kTargets];
  for (int k = 0; k < race::kTargets; ++k) {
    const Ints target = load(field.near_targets[k].at(ship));
    dx[k] = (k == 0 ? load(field.ships.goal_x.at(ship)) : gather(field.targets.x, target)) - own.x;
    dy[k] = (k == 0 ? load(field.ships.goal_y.at(ship)) : gather(field.targets.y, target)) - own.y;
    wait[k] = gather(field.waits, target);
    rival_ticks[k] = all(kFar);
  }

  Nearest<race::kSensedRivals> nearest;
  for (const race::Indices& rivals : field.near_rivals) {
    const Ints index = load(rivals.at(ship));
    const Floats absence = hn::IfThenZeroElse(is_other(index, ship), all(kFar));
    Motion rival = seen_motion(field.seen, index);
    rival.x = rival.x - own.x;
    rival.y = rival.y - own.y;
    for (int k = 0; k < race::kTargets; ++k) {
      rival_ticks[k] =
          hn::Min(rival_ticks[k], flight_ticks(dx[k] - rival.x, dy[k] - rival.y) + absence);
    }
    nearest.offer(rival, flight_ticks(rival.x, rival.y) + absence);
  }

  // A called ship is told that it leads, so that it doesn't give up a spectator's target.
  rival_ticks[0] = hn::IfThenElse(is_called(calls + ship), all(kFar), rival_ticks[0]);
  Floats open_dx = all(0);
  Floats open_dy = all(0);
  Floats open_ticks = all(kFar);
  for (int k = 0; k < race::kTargets; ++k) {
    const Floats ticks = flight_ticks(dx[k], dy[k]);
    put.offset(dx[k], dy[k]);
    put.value(clamp((rival_ticks[k] - ticks) * all(1 / kClearLead), -1, 1));
    put.value(wait[k] * all(1 / race::kRipeningTicks));
    const Floats taken_after = hn::Max(ticks, wait[k]);
    const Mask better = hn::And(ticks < rival_ticks[k], taken_after < open_ticks);
    open_dx = hn::IfThenElse(better, dx[k], open_dx);
    open_dy = hn::IfThenElse(better, dy[k], open_dy);
    open_ticks = hn::IfThenElse(better, taken_after, open_ticks);
  }
  put.offset(open_dx, open_dy);
  for (const Motion& rival : nearest.motions) put.motion(rival);
  put.value(load(field.pull_x.at(ship)) * all(5));
  put.value(load(field.pull_y.at(ship)) * all(5));
}

void sense_race(const Field& field, const std::uint32_t* calls, Batch batch, SensorMask sensors,
                Columns& inputs) {
  const bool whole_field = (sensors & race::kFieldSensors) != 0;
  sense_goal(field.ships, batch, whole_field ? sensors | kFullSensors : sensors, inputs);
  for (int slot = 0; whole_field && slot < batch.ships; slot += kLanes) {
    sense_field(field, calls, batch.first + slot, {inputs[kThrusterInputs] + slot});
  }
}

ShipSet fly_race(const Field& field, Batch batch, const Columns& nozzles, float* change,
                 Thrusters* moved) {
  return fly_batch(field.ships, batch, change, moved, [&](const Motion& motion, int slot) HWY_ATTR {
    const int ship = batch.first + slot;
    return fly(motion, nozzles, slot, load(field.pull_x.at(ship)), load(field.pull_y.at(ship)),
               field.ships.bounds);
  });
}

HWY_INLINE void rank_targets(Field& field, const std::uint32_t* calls, int ship,
                             const Motion& own) {
  Floats index[race::kTargets];
  Floats gap[race::kTargets];
  for (int k = 0; k < race::kTargets; ++k) {
    const Ints target = load(field.near_targets[k].at(ship));
    const Floats dx = gather(field.targets.x, target) - own.x;
    const Floats dy = gather(field.targets.y, target) - own.y;
    index[k] = hn::BitCast(kFloats, target);
    gap[k] = length(dx, dy) +
             hn::IfThenElseZero(gather(field.waits, target) > all(0), all(kUnripeHandicap));
    for (int later = k; later > 0; --later) {
      const Mask nearer = gap[later] < gap[later - 1];
      swap_if(nearer, gap[later], gap[later - 1]);
      swap_if(nearer, index[later], index[later - 1]);
    }
  }
  for (int k = 0; k < race::kTargets; ++k) {
    hn::StoreU(hn::BitCast(kInts, index[k]), kInts, field.near_targets[k].at(ship));
  }
  const Mask free = hn::Not(is_called(calls + ship));
  const Ints nearest = hn::BitCast(kInts, index[0]);
  store_if(free, gather(field.targets.x, nearest), field.ships.goal_x.at(ship));
  store_if(free, gather(field.targets.y, nearest), field.ships.goal_y.at(ship));
}

// A well pulls like a soft ball of matter: not at all at its centre, and by the inverse square from
// afar.
HWY_INLINE void feel_pull(Field& field, int ship, const Motion& own) {
  constexpr float kSoftness = race::kWellRadius * race::kWellRadius;
  const float mass = field.ships.gravity == 0 ? 0 : kWellPeak * 2.598f * kSoftness;
  Floats x = all(0);
  Floats y = all(field.ships.gravity);
  for (const race::Indices& wells : field.near_wells) {
    const Ints well = load(wells.at(ship));
    const Floats dx = gather(field.wells.x, well) - own.x;
    const Floats dy = gather(field.wells.y, well) - own.y;
    const Floats square = dx * dx + dy * dy + all(kSoftness);
    const Floats strength = all(mass) / (square * hn::Sqrt(square));
    x = x + dx * strength;
    y = y + dy * strength;
  }
  store(clamp(x, -kStrongestPull, kStrongestPull), field.pull_x.at(ship));
  store(clamp(y, -kStrongestPull, kStrongestPull), field.pull_y.at(ship));
}

void begin_race_round(Field& field, const std::uint32_t* calls) {
  const Thrusters& ships = field.ships;
  field.seen.take(ships, {0, ships.ships});
  for (int ship = 0; ship < ships.ships; ship += kLanes) {
    const Motion before = load_motion(ships, ship);
    Motion own = before;
    for (const race::Indices& rivals : field.near_rivals) {
      own = bump(before, own, ship, load(rivals.at(ship)), field.seen, ships.bounds);
    }
    store_motion(own, field.ships, ship);
    rank_targets(field, calls, ship, own);
    feel_pull(field, ship, own);
  }
}

}  // namespace
}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena {

HWY_EXPORT(sense_race);
HWY_EXPORT(fly_race);
HWY_EXPORT(begin_race_round);

Channels race::channels() {
  Channels channels = thruster_channels();
  std::vector<Channel> field;
  for (const std::string nth : {"first", "second", "third"}) {
    add_offset_channels(field, nth, "the " + nth + " target, ripe and near ones first,");
    field.push_back(
        {nth + "_lead", "ticks by which it would beat every rival there / 40, -1 to 1"});
    field.push_back({nth + "_wait", "1 when it has just moved, 0 when it is ripe"});
  }
  add_offset_channels(field, "open", "the soonest target that it leads to, if any,");
  add_motion_channels(field, "rival", "the nearest rival");
  add_motion_channels(field, "other", "the second nearest rival");
  field.push_back({"pull_x", "gravity and wells to the right, as a share of a nozzle's push"});
  field.push_back({"pull_y", "the same, downward"});
  add_sensor_set(channels, {"field", {kVxInput, kVyInput, kXInput, kYInput}}, field);
  return channels;
}

void race::sense(const Field& field, const std::uint32_t* calls, Batch batch, SensorMask sensors,
                 Columns& inputs) {
  HWY_DYNAMIC_DISPATCH(sense_race)(field, calls, batch, sensors, inputs);
}

ShipSet race::fly(const Field& field, Batch batch, const Columns& nozzles, float* change,
                  Thrusters* moved) {
  return HWY_DYNAMIC_DISPATCH(fly_race)(field, batch, nozzles, change, moved);
}

void race::begin_round(Field& field, const std::uint32_t* calls) {
  HWY_DYNAMIC_DISPATCH(begin_race_round)(field, calls);
}

}  // namespace arena
#endif
