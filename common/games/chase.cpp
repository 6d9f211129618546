// chase: every ship flies to its own target, and a reached one moves.

#include "common/core/random.hpp"
#include "common/games/calls.hpp"
#include "common/games/saucer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/games/chase.cpp"
#include "common/core/simd_targets.hpp"

#include "common/sim/thruster-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {
namespace {

void observe_chase(const Thrusters& ships, Batch batch, SensorMask sensors, Columns& inputs) {
  sense_goal(ships, batch, sensors, inputs);
}

ShipSet fly_chase(const Thrusters& ships, Batch batch, const Columns& nozzles, float* change,
                  Thrusters* moved) {
  return fly_batch(ships, batch, change, moved, [&](const Motion& motion, int slot) HWY_ATTR {
    return fly(motion, nozzles, slot, all(0), all(ships.gravity), ships.bounds);
  });
}

}  // namespace
}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena {

HWY_EXPORT(observe_chase);
HWY_EXPORT(fly_chase);

namespace {

constexpr float kAreaPerShip = 56'000;
constexpr int kFewestShips = 10;  // an arena is never smaller than for this many
constexpr float kMargin = 50;     // between the walls and any target
constexpr float kShortestLeg = 110;
constexpr float kLongestLeg = 300;

Point open_bounds(int ships) {
  const float height = std::sqrt(kAreaPerShip * std::max(ships, kFewestShips) * 9 / 16);
  return {std::round(height * 16 / 9), std::round(height)};
}

class Chase final : public Game {
 public:
  explicit Chase(const GameSetup& setup) : setup_(setup), classic_(setup.course == "classic") {
    ships_.bounds = classic_ ? Point{800, 550} : open_bounds(setup.endless() ? setup.ships : 1);
    ships_.grow(setup.ships);
    calls_.grow();
    scores_.grow_to_ships(setup.ships);
    targets_drawn_.grow_to_ships(setup.ships);
    reset();
  }

  void observe(Batch batch, SensorMask sensors, Signals& signals) const override {
    HWY_DYNAMIC_DISPATCH(observe_chase)(ships_, batch, sensors, signals.inputs);
  }

  void preview(Batch batch, Signals& signals) const override {
    HWY_DYNAMIC_DISPATCH(fly_chase)
    (ships_, batch, signals.proposed, signals.proposed_change.data(), nullptr);
  }

  void step(Batch batch, Tick tick, Signals& signals) override {
    const ShipSet reached = HWY_DYNAMIC_DISPATCH(fly_chase)(ships_, batch, signals.actions,
                                                            signals.change.data(), &ships_);
    ships_.record_burn(batch, tick, signals.actions);
    for_each_slot(reached, [&](int slot) {
      const int ship = batch.first + slot;
      if (calls_.called(ship)) return calls_.arrive(ship, tick);
      ++scores_[ship];
      ships_.set_goal(ship, next_target(ship));
    });
  }

  Tick next_meeting(Tick now) const override { return calls_.next_meeting(now); }

  void settle(Tick now) override {
    for (const int winner : calls_.settle(now)) ++scores_[winner];
  }

  void reset() override {
    calls_.clear();
    for (int ship = 0; ship < ships_.ships; ++ship) {
      Random random(setup_.seed_of(ship), Purpose::start, targets_drawn_[ship]);
      ships_.place(ship, classic_ ? Point{100, 100} : anywhere(random));
      ships_.set_goal(ship, ships_.position(ship));
      ships_.set_goal(ship, classic_ ? Point{200, 200} : next_target(ship));
      scores_[ship] = 0;
    }
  }

  void set_gravity(bool on) override { ships_.gravity = on ? kGravity : 0; }

  std::uint32_t place_target(const PlaceTarget& command, Tick now) override {
    return calls_.place(command, now);
  }

  void move_target(const MoveTarget& command, Tick now) override { calls_.move(command, now); }
  void drop_targets(std::uint32_t owner) override { calls_.drop(owner); }

  Outcome outcome(int ship) const override {
    const auto score = static_cast<float>(scores_[ship]);
    return {score, score - distance(ships_.position(ship), ships_.goal(ship)) / kLongestLeg};
  }

  void visit_state(StateVisitor& visitor) override {
    ships_.visit_state(visitor);
    calls_.visit_state(visitor);
    visitor.per_ship("score", scores_.first(ships_.ships));
    visitor.per_ship("targets_drawn", targets_drawn_.first(ships_.ships));
  }

  void dress(Stage& stage) const override {
    dress_as_saucers(stage);
    ships_.dress(stage);
    stage.score_label = "targets";
    stage.accepts_targets = true;
  }

  void describe(Scene& scene) override {
    ships_.describe(scene);
    calls_.describe(scene);
    std::ranges::copy(scores_.first(ships_.ships), scene.columns[Scene::kScore].begin());
  }

  std::vector<Gauge> gauges(int ship) const override { return ships_.gauges(ship); }

 private:
  Point anywhere(Random& random) const {
    return {random.uniform(kMargin, ships_.bounds.x - kMargin),
            random.uniform(kMargin, ships_.bounds.y - kMargin)};
  }

  // On the open course a target is a short flight away, however large the arena.
  Point next_target(int ship) {
    Random random(setup_.seed_of(ship), Purpose::target, targets_drawn_[ship]++);
    if (classic_) return {random.uniform(30, 280), random.uniform(30, 180)};
    const Point from = ships_.goal(ship);
    for (;;) {
      const Point to{from.x + random.uniform(-kLongestLeg, kLongestLeg),
                     from.y + random.uniform(-kLongestLeg, kLongestLeg)};
      const float leg = distance(from, to);
      if (leg >= kShortestLeg && leg <= kLongestLeg && std::min(to.x, to.y) >= kMargin &&
          to.x <= ships_.bounds.x - kMargin && to.y <= ships_.bounds.y - kMargin) {
        return to;
      }
    }
  }

  GameSetup setup_;
  bool classic_;
  Thrusters ships_;
  Calls calls_{ships_};
  Aligned<std::int32_t> scores_;
  Aligned<std::uint32_t> targets_drawn_;
};

}  // namespace

GameInfo chase_game() {
  return {
      .name = "chase",
      .summary = "Every ship flies to its own target, and a reached one moves.",
      .rules_version = 1,
      .ticks_per_second = kThrusterTicksPerSecond,
      .episode_ticks = 10'000,
      .courses = {{"open", "grows with the number of ships; targets are 110 to 300 px away"},
                  {"classic", "800 by 550, with one start and a small field of targets"}},
      .channels = thruster_channels(),
      .training = {.sensors = "target_dx,target_dy,vx,vy", .episodes = 2, .episode_ticks = 1000},
      .create = [](const GameSetup& setup) -> std::unique_ptr<Game> {
        return std::make_unique<Chase>(setup);
      }};
}

}  // namespace arena
#endif
