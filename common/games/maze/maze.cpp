// maze: ships fly through narrow corridors to the exit, against the clock, and walls cost time. A
// ship's target is the next turn of the shortest way, unless a spectator leads it.

#include <fmt/core.h>

#include "common/games/calls.hpp"
#include "common/games/maze/corridors.hpp"
#include "common/games/maze/scenery.hpp"
#include "common/games/saucer.hpp"
#include "common/games/solo_game.hpp"

namespace arena::maze {
namespace {

constexpr int kEpisodeTicks = 60 * kThrusterTicksPerSecond;
// It is a ship's own clock that ends its run.
constexpr int kNoTickLimit = 1 << 30;
constexpr float kStartScatter = 12;
// More ships than this set off one after another, or they would hide each other for good.
constexpr int kSideBySide = 8;
constexpr int kTicksBetweenStarts = 96;
constexpr int kStartsInTurn = 40;

constexpr const char* kSpiral = R"(
#################
#S              #
############### #
#             # #
# ########### # #
# #E      #   # #
# ####### # ### #
#         # #   #
######### # # ###
#           #   #
# ############# #
#               #
#################)";

Layout generate_for(const std::string& course, std::uint64_t seed) {
  return course == "small" ? generate_layout(seed, 4, 3) : generate_layout(seed, 8, 5);
}

std::vector<Layout> make_layouts(const GameSetup& setup) {
  if (setup.course == kDrawnCourse)
    return {read_layout(setup.drawing.empty() ? kSpiral : setup.drawing)};
  std::vector<Layout> layouts;
  for (const std::uint64_t seed : setup.endless() ? std::vector{setup.seed} : setup.worlds) {
    layouts.push_back(generate_for(setup.course, seed));
  }
  return layouts;
}

float seconds(float ticks) {
  return ticks / kThrusterTicksPerSecond;
}

class Maze final : public SoloGame {
 public:
  explicit Maze(const GameSetup& setup)
      : SoloGame(setup, {kNoTickLimit, kThrusterTicksPerSecond}), layouts_(make_layouts(setup)) {
    build_walls();
    ships_.bounds = walls_.bounds();
    ships_.grow(setup.ships);
    calls_.grow();
    for_each_column([&](const char*, auto& column) { column.grow_to_ships(setup.ships); });
    corridors_.plan.grow_to_ships(setup.ships);
    // Kernels also look up walls for the lanes past the last ship.
    for (int ship = 0; ship < round_up(setup.ships, kBatchShips); ++ship) {
      corridors_.plan[ship] = plan_of(ship) * walls_.blocks();
      ships_.place(ship, walls_.centre_of(layout_of(ship).start));
    }
    const float way = static_cast<float>(steps_from_start(0)) * kBlockSize;
    corridors_.time_limit = std::max<float>(kEpisodeTicks, setup.endless() ? 3 * way : 0);
    reset();
  }

  void observe(Batch batch, SensorMask sensors, Signals& signals) const override {
    sense(corridors_, batch, sensors, signals.inputs);
  }

  void preview(Batch batch, Signals& signals) const override {
    maze::fly(corridors_, batch, first_slots(batch.ships), signals.proposed,
              signals.proposed_change.data(), nullptr);
  }

  void step(Batch batch, Tick tick, Signals& signals) override {
    SoloGame::step(batch, tick, signals);
    ships_.record_burn(batch, tick, signals.actions);
  }

  Tick next_meeting(Tick now) const override { return calls_.next_meeting(now); }

  void settle(Tick now) override {
    calls_.settle(now);
    for (int ship = 0; ship < ships(); ++ship) lay_waypoint(ship);
  }

  void reset() override {
    calls_.clear();
    SoloGame::reset();
    for (int ship = 0; ship < ships(); ++ship) best_[ship] = best_led_[ship] = kNever;
    for (int ship = 0; endless() && ships() > kSideBySide && ship < ships(); ++ship) {
      corridors_.clock[ship] = static_cast<float>(-(ship % kStartsInTurn) * kTicksBetweenStarts);
    }
  }

  void set_gravity(bool on) override { ships_.gravity = on ? kGravity : 0; }

  // A ship stays with a spectator's target, reached or not, until its run ends.
  std::uint32_t place_target(const PlaceTarget& command, Tick now) override {
    return calls_.place(command, now);
  }

  void move_target(const MoveTarget& command, Tick now) override { calls_.move(command, now); }
  void drop_targets(std::uint32_t owner) override { calls_.drop(owner); }

  void visit_state(StateVisitor& visitor) override {
    SoloGame::visit_state(visitor);
    ships_.visit_state(visitor);
    calls_.visit_state(visitor);
    for_each_column(
        [&](const char* name, auto& column) { visitor.per_ship(name, column.first(ships())); });
  }

  // Of several worlds, the walls are the first one's.
  void dress(Stage& stage) const override {
    dress_as_saucers(stage);
    ships_.dress(stage);
    stage.scenery = scenery(layouts_.front(), walls_);
    stage.dials = {{.label = "clock", .unit = "s", .scale = 0.1f}};
    stage.score_label = "points";
    stage.accepts_targets = endless();
  }

  void describe(Scene& scene) override {
    SoloGame::describe(scene);
    ships_.describe(scene);
    calls_.describe(scene);
    scene.dials.assign(1, std::vector<std::int32_t>(ships()));
    for (int ship = 0; ship < ships(); ++ship) {
      const float clock = corridors_.clock[ship];
      scene.dials[0][ship] = static_cast<std::int32_t>(10 * seconds(std::max(clock, 0.0f)));
      if (clock < 0) scene.columns[Scene::kStatus][ship] |= Scene::kOut;
      if (clock < 0 || resting(ship)) scene.columns[Scene::kNozzles][ship] = 0;
    }
    const float best = std::ranges::min(best_.first(ships()));
    const float best_led = std::ranges::min(best_led_.first(ships()));
    if (best != kNever) scene.caption = fmt::format("best time {:.2f} s", seconds(best));
    if (best_led != kNever)
      scene.caption += fmt::format(", led by a spectator {:.2f} s", seconds(best_led));
  }

  std::vector<Gauge> gauges(int ship) const override {
    std::vector<Gauge> gauges = ships_.gauges(ship);
    gauges.push_back({"bumps", static_cast<float>(bumps_[ship])});
    gauges.push_back({"blocks to go", static_cast<float>(layout_of(ship).steps[block_of(ship)])});
    if (best_[ship] != kNever) gauges.push_back({"best time", seconds(best_[ship]), "s"});
    return gauges;
  }

  std::vector<Ray> rays(int ship) const override {
    std::vector<Ray> rays;
    for (const Point ray : kRays) {
      const float reach =
          distance_to_wall(walls_, plan_of(ship), ships_.position(ship), ray, kRayRange);
      rays.push_back({ray * reach, reach < kRayRange ? 0xff9a5ab0 : 0x9fd8ff50});
    }
    return rays;
  }

 private:
  static constexpr float kNever = HUGE_VALF;

  template <class Visit>
  void for_each_column(const Visit& visit) {
    visit("clock", corridors_.clock);
    visit("bumps", bumps_);
    visit("best", best_);
    visit("best_led", best_led_);
  }

  void build_walls() {
    walls_.columns = layouts_.front().columns;
    walls_.rows = layouts_.front().rows;
    walls_.solid.grow(layouts_.size() * walls_.blocks());
    for (float* next = walls_.solid.data(); const Layout& layout : layouts_) {
      next = std::ranges::copy(layout.solid, next).out;
    }
  }

  int plan_of(int ship) const { return ship % static_cast<int>(layouts_.size()); }
  const Layout& layout_of(int ship) const { return layouts_[plan_of(ship)]; }
  int steps_from_start(int ship) const { return layout_of(ship).steps[layout_of(ship).start]; }
  int block_of(int ship) const { return walls_.block_at(ships_.position(ship)); }
  bool at_exit(int ship) const { return block_of(ship) == layout_of(ship).exit; }

  void lay_waypoint(int ship) {
    if (calls_.called(ship)) return;
    ships_.set_goal(ship, walls_.centre_of(layout_of(ship).waypoints[block_of(ship)]));
  }

  void rebuild_world(int world, std::uint64_t seed) override {
    best_[world] = kNever;
    if (course() == kDrawnCourse) return;
    layouts_[world] = generate_for(course(), seed);
    std::ranges::copy(layouts_[world].solid, walls_.solid.at(corridors_.plan[world]));
  }

  void start(int ship, std::uint64_t seed) override {
    Random random(seed, Purpose::start);
    const Point scatter{random.uniform(-kStartScatter, kStartScatter),
                        random.uniform(-kStartScatter, kStartScatter)};
    ships_.place(ship, walls_.centre_of(layout_of(ship).start) + scatter);
    corridors_.clock[ship] = 0;
    bumps_[ship] = 0;
    lay_waypoint(ship);
  }

  ShipSet fly(Batch batch, ShipSet flying, Signals& signals) override {
    const Events events =
        maze::fly(corridors_, batch, flying, signals.actions, signals.change.data(), &corridors_);
    ShipSet ended = events.out_of_time;
    for_each_slot(events.bumped, [&](int slot) { ++bumps_[batch.first + slot]; });
    for_each_slot(events.moved_on, [&](int slot) {
      const int ship = batch.first + slot;
      if (!at_exit(ship)) return lay_waypoint(ship);
      ended |= ShipSet{1} << slot;
      best_[ship] = std::min(best_[ship], corridors_.clock[ship]);
      if (calls_.called(ship)) best_led_[ship] = std::min(best_led_[ship], corridors_.clock[ship]);
    });
    for_each_slot(ended, [&](int slot) { calls_.release(batch.first + slot); });
    return ended;
  }

  Outcome judge(int ship) const override {
    const float clock = corridors_.clock[ship];
    if (at_exit(ship))
      return {100 + std::max(seconds(kEpisodeTicks - clock), 0.0f), -seconds(clock), true};
    const Layout& layout = layout_of(ship);
    const int block = block_of(ship);
    const int waypoint = layout.waypoints[block];
    const float share =
        static_cast<float>(layout.steps[block]) / static_cast<float>(steps_from_start(ship));
    // At full speed a pixel takes a tick; the way that is left counts double.
    const float way = static_cast<float>(layout.steps[waypoint]) * kBlockSize +
                      distance(ships_.position(ship), walls_.centre_of(waypoint));
    return {100 * std::max(1 - share, 0.0f), -seconds(clock + 2 * way), false};
  }

  Scene::Flash verdict(int ship) const override {
    if (!at_exit(ship)) return flash(ships_.position(ship), 0xff5a5aff, "out of time");
    return flash(ships_.position(ship), kExitColour,
                 fmt::format("{:.1f} s", seconds(corridors_.clock[ship])));
  }

  std::vector<Layout> layouts_;  // one for each world, or one for all
  Corridors corridors_;
  Thrusters& ships_ = corridors_.ships;
  Walls& walls_ = corridors_.walls;
  Calls calls_{ships_};
  Aligned<std::int32_t> bumps_;  // in this run
  Aligned<float> best_, best_led_;
};

}  // namespace
}  // namespace arena::maze

namespace arena {

GameInfo maze_game() {
  return {
      .name = "maze",
      .summary = "Ships follow a target through narrow corridors to the exit, against the clock.",
      .rules_version = 1,
      .ticks_per_second = kThrusterTicksPerSecond,
      .episode_ticks = maze::kEpisodeTicks,
      .courses = {{"winding", "8 by 5 rooms, from the seed"},
                  {"small", "4 by 3 rooms, from the seed"},
                  {kDrawnCourse, "from a text drawing, or else a spiral"}},
      .channels = maze::channels(),
      .training = {.sensors = "walls",
                   .hidden = {12},
                   .decision_ticks = 2,
                   .episodes = 2,
                   .episode_ticks = 1200,
                   .seconds = 5},
      .create = [](const GameSetup& setup) -> std::unique_ptr<Game> {
        return std::make_unique<maze::Maze>(setup);
      }};
}

}  // namespace arena
