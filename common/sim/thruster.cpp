#include "common/sim/thruster.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/sim/thruster.cpp"
#include "common/core/simd_targets.hpp"

#include "common/core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {
namespace {

void add_burn(Thrusters& ships, Batch batch, Tick tick, const Columns& nozzles) {
  const Floats kept = all(tick % kThrusterTicksPerScene == 0 ? 0 : 1);
  for (int nozzle = 0; nozzle < kNozzles; ++nozzle) {
    float* const burn = ships.burn[nozzle].at(batch.first);
    const float* const level = nozzles[nozzle];
    for (int slot = 0; slot < batch.ships; slot += kLanes) {
      store(load(burn + slot) * kept + load(level + slot), burn + slot);
    }
  }
}

}  // namespace
}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena {

HWY_EXPORT(add_burn);

Channels thruster_channels() {
  return {
      .inputs = {{.name = "right_of_target", .meaning = "1 if x > target x, else 0", .levels = 2},
                 {.name = "vx_step", .meaning = "floor(2 (vx + 1)) / 4", .levels = 5},
                 {.name = "below_target", .meaning = "1 if y > target y, else 0", .levels = 2},
                 {.name = "vy_step", .meaning = "floor(2 (vy + 1)) / 4", .levels = 5},
                 {"target_dx", "(target x - x) / 100"},
                 {"target_dy", "(target y - y) / 100"},
                 {"vx", "pixels a tick, -1 to 1"},
                 {"vy", "pixels a tick, -1 to 1"},
                 {"x", "2 x / width - 1"},
                 {"y", "2 y / height - 1"}},
      .sensor_sets = {{"coarse", {0, 1, 2, 3}}, {"full", {4, 5, 6, 7, 8, 9}}},
      .actions = {{"left", "the left nozzle, which pushes right"},
                  {"right", "the right nozzle, which pushes left"},
                  {"upper", "the upper nozzle, which pushes down"},
                  {"lower", "the lower nozzle, which pushes up"}}};
}

void add_offset_channels(std::vector<Channel>& inputs, const std::string& name,
                         const std::string& what) {
  inputs.push_back({name + "_dx", "how far " + what + " is to the right / (its distance + 50)"});
  inputs.push_back({name + "_dy", "the same, downward"});
}

void add_motion_channels(std::vector<Channel>& inputs, const std::string& name,
                         const std::string& what) {
  add_offset_channels(inputs, name, what);
  inputs.push_back({name + "_vx", "its velocity to the right; all four are 0 if there is none"});
  inputs.push_back({name + "_vy", "its velocity downward"});
}

void add_sensor_set(Channels& channels, SensorSet set, const std::vector<Channel>& inputs) {
  for (const Channel& input : inputs) {
    set.inputs.push_back(static_cast<int>(channels.inputs.size()));
    channels.inputs.push_back(input);
  }
  channels.sensor_sets.push_back(std::move(set));
}

void Thrusters::grow(int count) {
  ships = count;
  for (auto* column : {&x, &y, &vx, &vy, &goal_x, &goal_y}) column->grow_to_ships(count);
  for (auto& column : burn) column.grow_to_ships(count);
}

void Thrusters::place(int ship, Point at) {
  x[ship] = at.x;
  y[ship] = at.y;
  vx[ship] = vy[ship] = 0;
  for (auto& column : burn) column[ship] = 0;
}

void Thrusters::record_burn(Batch batch, Tick tick, const Columns& nozzles) {
  HWY_DYNAMIC_DISPATCH(add_burn)(*this, batch, tick, nozzles);
}

void Thrusters::visit_state(StateVisitor& visitor) {
  visitor.value("gravity", gravity);
  visitor.value("bounds", bounds);
  visitor.per_ship("x", x.first(ships));
  visitor.per_ship("y", y.first(ships));
  visitor.per_ship("vx", vx.first(ships));
  visitor.per_ship("vy", vy.first(ships));
  visitor.per_ship("goal_x", goal_x.first(ships));
  visitor.per_ship("goal_y", goal_y.first(ships));
}

void Thrusters::dress(Stage& stage) const {
  stage.width = bounds.x;
  stage.height = bounds.y;
  stage.target_radius = kReach;
  stage.keys = {{"Left", "go left", kRight},
                {"Right", "go right", kLeft},
                {"Up", "go up", kLower},
                {"Down", "go down", kUpper}};
}

void Thrusters::describe(Scene& scene) const {
  constexpr float kLevelsPerBurn = float{kMaxNozzleLevel} / kThrusterTicksPerScene;
  scene.gravity = gravity != 0;
  // Column by column, so that the compiler uses vectors.
  for (const auto& [pixels, column] : {std::pair{&x, Scene::kX},
                                       {&y, Scene::kY},
                                       {&goal_x, Scene::kGoalX},
                                       {&goal_y, Scene::kGoalY}}) {
    std::ranges::transform(pixels->first(ships), scene.columns[column].data(),
                           [](float each) { return to_units(each); });
  }
  std::int32_t* const packed = scene.columns[Scene::kNozzles].data();
  for (int ship = 0, count = ships; ship < count; ++ship) {
    std::int32_t levels = 0;
    for (int nozzle = 0; nozzle < kNozzles; ++nozzle) {
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative
      levels |= static_cast<int>(burn[nozzle][ship] * kLevelsPerBurn + 0.5f)
                << (nozzle * kNozzleBits);
    }
    packed[ship] = levels;
  }
}

std::vector<Gauge> Thrusters::gauges(int ship) const {
  return {{"distance", distance(position(ship), goal(ship)), "px"},
          {"velocity x", vx[ship] * kThrusterTicksPerSecond, "px/s"},
          {"velocity y", vy[ship] * kThrusterTicksPerSecond, "px/s"}};
}

void Snapshot::grow(int ships) {
  for (auto* column : {&x, &y, &vx, &vy}) column->grow_to_ships(ships);
}

void Snapshot::take(const Thrusters& ships, Batch batch) {
  std::copy_n(ships.x.at(batch.first), batch.ships, x.at(batch.first));
  std::copy_n(ships.y.at(batch.first), batch.ships, y.at(batch.first));
  std::copy_n(ships.vx.at(batch.first), batch.ships, vx.at(batch.first));
  std::copy_n(ships.vy.at(batch.first), batch.ships, vy.at(batch.first));
}

}  // namespace arena
#endif
