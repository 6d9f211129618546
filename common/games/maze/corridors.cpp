#include "common/games/maze/corridors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/games/maze/corridors.cpp"
#include "common/core/simd_targets.hpp"

#include "common/sim/walls-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {
namespace {

using maze::Corridors;

constexpr SensorMask kWallSensors = 4;

void sense_maze(const Corridors& corridors, Batch batch, SensorMask sensors, Columns& inputs) {
  const Thrusters& ships = corridors.ships;
  const bool walls = (sensors & kWallSensors) != 0;
  sense_goal(ships, batch, walls ? sensors | kFullSensors : sensors, inputs);
  for (int slot = 0; walls && slot < batch.ships; slot += kLanes) {
    const int ship = batch.first + slot;
    const Motion own = load_motion(ships, ship);
    InputWriter put{inputs[kThrusterInputs] + slot};
    put.offset(load(ships.goal_x.at(ship)) - own.x, load(ships.goal_y.at(ship)) - own.y);
    for (const Point ray : maze::kRays) {
      // The hull is square, so a diagonal ray leaves it later.
      const float hull = maze::kShipReach / std::max(std::abs(ray.x), std::abs(ray.y));
      const Floats reach = cast_ray(corridors.walls, load(corridors.plan.at(ship)), own.x, own.y,
                                    ray, maze::kRayRange);
      put.value(all(10) / (hn::Max(reach - all(hull), all(0)) + all(10)));
    }
  }
}

maze::Events fly_maze(const Corridors& corridors, Batch batch, ShipSet flying,
                      const Columns& nozzles, float* change, Corridors* moved) {
  const Thrusters& ships = corridors.ships;
  const Walls& walls = corridors.walls;
  maze::Events events;
  Signals::Column impacts;
  const auto move = [&](const Motion& before, int slot) HWY_ATTR {
    const int ship = batch.first + slot;
    const Mask timed = to_mask(flying, slot);
    const Mask running = hn::And(timed, load(corridors.clock.at(ship)) >= all(0));
    const Motion free = fly(before, nozzles, slot, all(0), all(ships.gravity), ships.bounds);
    const Blocked blocked =
        block_move(walls, load(corridors.plan.at(ship)), before, free, maze::kShipReach);
    const Motion after = choose(running, blocked.motion, before);
    const Floats impact = hn::IfThenElseZero(running, blocked.impact);
    const Mask bumped = impact > all(maze::kBumpSpeed);
    const Floats cost = hn::IfThenElse(bumped, all(maze::kBumpTicks), indicator(impact > all(0)));
    const Floats clock = load(corridors.clock.at(ship)) + indicator(timed) + cost;
    const auto elsewhere =
        blocks_at(walls, before.x, before.y) != blocks_at(walls, after.x, after.y);
    events.bumped |= to_set(bumped, slot);
    events.moved_on |= to_set(hn::RebindMask(kFloats, elsewhere), slot);
    events.out_of_time |= to_set(hn::And(running, clock >= all(corridors.time_limit)), slot);
    store(impact, impacts.data() + slot);
    if (moved) store(clock, moved->clock.at(ship));
    return after;
  };
  fly_batch(ships, batch, change, moved ? &moved->ships : nullptr, move);
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    store(load(change + slot) + load(impacts.data() + slot), change + slot);
  }
  return events;
}

}  // namespace
}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena {

HWY_EXPORT(sense_maze);
HWY_EXPORT(fly_maze);

Channels maze::channels() {
  Channels channels = thruster_channels();
  std::vector<Channel> walls;
  add_offset_channels(walls, "way", "the target");
  for (const std::string side :
       {"right", "down_right", "down", "down_left", "left", "up_left", "up", "up_right"}) {
    walls.push_back(
        {"wall_" + side, "10 / (10 + the gap between hull and wall), along a ray 160 long"});
  }
  add_sensor_set(channels, {"walls", {kVxInput, kVyInput}}, walls);
  return channels;
}

void maze::sense(const Corridors& corridors, Batch batch, SensorMask sensors, Columns& inputs) {
  HWY_DYNAMIC_DISPATCH(sense_maze)(corridors, batch, sensors, inputs);
}

maze::Events maze::fly(const Corridors& corridors, Batch batch, ShipSet flying,
                       const Columns& nozzles, float* change, Corridors* moved) {
  return HWY_DYNAMIC_DISPATCH(fly_maze)(corridors, batch, flying, nozzles, change, moved);
}

}  // namespace arena
#endif
