// race: ships share their targets, and the first to arrive takes the point. They bump, and gravity
// wells bend their paths. A target that is taken moves, and ripens for a moment, which rewards
// looking ahead. Ships fly apart for a round of a few ticks; then arrivals are judged.

#include "common/games/calls.hpp"
#include "common/games/drawing.hpp"
#include "common/games/props.hpp"
#include "common/games/race/field.hpp"
#include "common/games/rivalry.hpp"
#include "common/games/saucer.hpp"
#include "common/sim/grid.hpp"

namespace arena::race {
namespace {

constexpr int kRoundTicks = 4;
constexpr Point kBounds{720, 450};    // for up to kMostSeats ships
constexpr float kMargin = 50;         // between the walls and any target
constexpr float kShortestMove = 220;  // of a target, so that luck gives no second point
// In an arena, each ship's neighbours are looked up this often, and this many rivals among them.
constexpr int kSurveyTicks = 16;
constexpr int kSurveyedRivals = 5;
constexpr Rgba kGold = 0xffd75eff;

enum Shape { kWellShape, kBudShape, kTargetShape };

Stage::Body well_shape() {
  Drawing well;
  for (const float radius : {50.0f, 41.0f, 33.0f, 26.0f, 20.0f, 15.0f}) {
    well.add(disc({}, radius), plain(0x8a5cff16, 0x8a5cff16));
  }
  return well.add(disc({}, 7), plain(0xe0d2ffd0, 0x8a5cffd0)).add(disc({}, 6.2f), kInk).done();
}

Stage::Body bud_shape() {
  return Drawing().add(disc({}, 36), plain(0xffd75e50, 0xffd75e50)).add(disc({}, 27), kInk).done();
}

Stage::Body target_shape() {
  return Drawing()
      .add(disc({}, 50), plain(0xffd75e30, 0xffd75e30))
      .add(disc({}, 36), plain(kGold, 0xe09a28ff))
      .add(disc({}, 27), kInk)
      .add(disc({}, 15), plain(0xfff6d8ff, kGold))
      .done();
}

class Race final : public Game {
 public:
  explicit Race(const GameSetup& setup) : setup_(setup), seating_(setup), flashes_(setup.ships) {
    // An arena is as crowded as the fullest race, however many ships it has.
    const int crowd = std::max(seating_.seats, kMostSeats);
    ships_.bounds = scaled_bounds(kBounds, crowd, kMostSeats);
    ships_.grow(setup.ships);
    calls_.grow();
    field_.targets.grow(seating_.worlds * (kTargets * crowd / kMostSeats));
    field_.wells.grow(seating_.worlds * (kWells * crowd / kMostSeats));
    field_.near_rivals.resize(setup.endless() ? kSurveyedRivals : seating_.seats - 1);
    for_each_column([&](const char*, auto& column) { column.grow_to_ships(setup.ships); });
    field_.waits.grow(field_.targets.count);
    moves_.resize(field_.targets.count);
    reset();
  }

  void observe(Batch batch, SensorMask sensors, Signals& signals) const override {
    sense(field_, calls_.by_ship(), batch, sensors, signals.inputs);
  }

  void preview(Batch batch, Signals& signals) const override {
    fly(field_, batch, signals.proposed, signals.proposed_change.data(), nullptr);
  }

  void step(Batch batch, Tick tick, Signals& signals) override {
    const ShipSet reached = fly(field_, batch, signals.actions, signals.change.data(), &ships_);
    for (int slot = 0; slot < batch.ships; ++slot)
      closed_[batch.first + slot] -= signals.change[slot];
    ships_.record_burn(batch, tick, signals.actions);
    for_each_slot(reached, [&](int slot) {
      const int ship = batch.first + slot;
      if (calls_.called(ship)) return calls_.arrive(ship, tick);
      if (field_.waits[field_.near_targets[0][ship]] > 0) return;
      claims_[ship] = std::max(claims_[ship], ships_.claim(ship, kRoundTicks - tick % kRoundTicks));
    });
  }

  Tick next_meeting(Tick now) const override { return (now / kRoundTicks + 1) * kRoundTicks; }

  void settle(Tick now) override {
    award_targets();
    for (float& wait : field_.waits.all()) wait = std::max(wait - kRoundTicks, 0.0f);
    if (calls_.any() && now % Calls::kRoundTicks == 0) {
      for (const int winner : calls_.settle(now)) ++scores_[winner];
    }
    if (setup_.endless() && now % kSurveyTicks == 0) survey();
    begin_round(field_, calls_.by_ship());
  }

  void reset() override {
    calls_.clear();
    std::ranges::fill(field_.waits.all(), 0.0f);
    for (int world = 0; world < seating_.worlds; ++world) {
      Random random(seating_.seed(world), Purpose::start);
      for (Places* places : {&field_.wells, &field_.targets}) {
        const int count = places->count / seating_.worlds;
        for (int i = 0; i < count; ++i) {
          places->set(i * seating_.worlds + world, spread_out(i, count, ships_.bounds, random));
        }
      }
      for (int seat = 0; seat < seating_.seats; ++seat) {
        const int ship = seating_.ship(seat, world);
        ships_.place(ship, spread_out(seat, seating_.seats, ships_.bounds, random));
        scores_[ship] = 0;
        claims_[ship] = closed_[ship] = 0;
      }
    }
    setup_.endless() ? survey() : introduce_worlds();
    begin_round(field_, calls_.by_ship());
  }

  void set_gravity(bool on) override { ships_.gravity = on ? kGravity : 0; }

  std::uint32_t place_target(const PlaceTarget& command, Tick now) override {
    return calls_.place(command, now);
  }

  void move_target(const MoveTarget& command, Tick now) override { calls_.move(command, now); }
  void drop_targets(std::uint32_t owner) override { calls_.drop(owner); }

  Outcome outcome(int ship) const override {
    const auto score = static_cast<float>(scores_[ship]);
    const float fitness = score + closed_[ship] / kBounds.x;
    if (setup_.endless()) return {score, fitness};
    std::int32_t best_rival = 0;
    for (const Indices& rivals : field_.near_rivals) {
      best_rival = std::max(best_rival, scores_[rivals[ship]]);
    }
    return {score, fitness - static_cast<float>(best_rival), scores_[ship] > best_rival};
  }

  void visit_state(StateVisitor& visitor) override {
    ships_.visit_state(visitor);
    calls_.visit_state(visitor);
    for_each_column([&](const char* name, auto& column) {
      visitor.per_ship(name, column.first(ships_.ships));
    });
    for (Places* places : {&field_.wells, &field_.targets}) {
      visitor.field("place_x", places->x.all());
      visitor.field("place_y", places->y.all());
    }
    visitor.field("wait", field_.waits.all());
    visitor.field("moves", std::span(moves_));
    if (visitor.writes()) fit_to_arena();
  }

  void dress(Stage& stage) const override {
    dress_as_saucers(stage);
    ships_.dress(stage);
    stage.score_label = "targets";
    stage.accepts_targets = setup_.endless();
    stage.shows_goals = false;
    stage.shapes = {well_shape(), bud_shape(), target_shape()};
  }

  // Of several worlds, the props are the first one's.
  void describe(Scene& scene) override {
    ships_.describe(scene);
    calls_.describe(scene);
    std::ranges::copy(scores_.first(ships_.ships), scene.columns[Scene::kScore].begin());
    const int wells = field_.wells.count;
    const int targets = field_.targets.count;
    for (int i = 0; i < wells; i += seating_.worlds) {
      scene.props.push_back(prop(i, kWellShape, field_.wells[i], 3 * kWellRadius));
    }
    for (int i = 0; i < targets; i += seating_.worlds) {
      // A target that has moved is another prop, or it would be seen to slide there.
      const std::uint32_t id = wells + i + moves_[i] % 2 * targets;
      const float wait = field_.waits[i] / kRipeningTicks;
      scene.props.push_back(prop(id, wait > 0 ? kBudShape : kTargetShape, field_.targets[i],
                                 (2.8f - 2 * wait) * kReach));
    }
    flashes_.hand_over(scene);
  }

  std::vector<Gauge> gauges(int ship) const override {
    std::vector<Gauge> gauges = ships_.gauges(ship);
    gauges.push_back(
        {"pull", 500 * length({field_.pull_x[ship], field_.pull_y[ship]}), "% of thrust"});
    return gauges;
  }

  std::vector<Ray> rays(int ship) const override {
    std::vector<Ray> rays;
    rays.reserve(kTargets);
    for (const Indices& targets : field_.near_targets) {
      const Rgba colour = rays.empty() ? 0xffd75ea0 : 0xffd75e40;
      rays.push_back({field_.targets[targets[ship]] - ships_.position(ship), colour});
    }
    return rays;
  }

 private:
  template <class Visit>
  void for_each_column(const Visit& visit) {
    visit("score", scores_);
    visit("closed", closed_);
    visit("claim", claims_);
    for (auto* each : {&field_.seen.x, &field_.seen.y, &field_.seen.vx, &field_.seen.vy}) {
      visit("seen", *each);
    }
    for (auto* each : {&field_.pull_x, &field_.pull_y}) visit("pull", *each);
    for (Indices& each : field_.near_targets) visit("near_target", each);
    for (Indices& each : field_.near_wells) visit("near_well", each);
    for (Indices& each : field_.near_rivals) visit("near_rival", each);
  }

  // In a small world, everything is near.
  void introduce_worlds() {
    for (int ship = 0; ship < ships_.ships; ++ship) {
      const int world = seating_.world_of(ship);
      for (int k = 0; k < kTargets; ++k) field_.near_targets[k][ship] = k * seating_.worlds + world;
      for (int k = 0; k < kWells; ++k) field_.near_wells[k][ship] = k * seating_.worlds + world;
      for (int rival = ship; Indices & rivals : field_.near_rivals) {
        rivals[ship] = rival = (rival + seating_.worlds) % ships_.ships;
      }
    }
  }

  void survey() {
    const Grid ships(ships_.bounds, ships_.x.first(ships_.ships), ships_.y.first(ships_.ships));
    const auto grid_of = [&](const Places& places) {
      return Grid(ships_.bounds, places.x.first(places.count), places.y.first(places.count));
    };
    grid_of(field_.targets).find_nearest(ships, field_.near_targets);
    grid_of(field_.wells).find_nearest(ships, field_.near_wells);
    ships.find_nearest(ships, field_.near_rivals);
  }

  // The state may come from an arena with other numbers of ships, targets and wells.
  void fit_to_arena() {
    const auto wrap = [&](std::span<Indices> near, int count) {
      for (Indices& column : near) {
        for (std::int32_t& index : column.first(ships_.ships)) {
          index = static_cast<std::int32_t>(static_cast<std::uint32_t>(index) % count);
        }
      }
    };
    wrap(field_.near_targets, field_.targets.count);
    wrap(field_.near_wells, field_.wells.count);
    wrap(field_.near_rivals, ships_.ships);
    for (int i = 0; i < field_.targets.count; ++i) {
      if (field_.targets.x[i] > ships_.bounds.x || field_.targets.y[i] > ships_.bounds.y)
        move_on(i);
    }
  }

  void award_targets() {
    struct Claim {
      int target;
      float strength;
      int ship;
    };
    std::vector<Claim> claims;
    for (int ship = 0; ship < ships_.ships; ++ship) {
      if (claims_[ship] == 0) continue;
      claims.push_back({field_.near_targets[0][ship], std::exchange(claims_[ship], 0), ship});
    }
    std::ranges::sort(
        claims, {}, [](Claim each) { return std::tuple(each.target, -each.strength, each.ship); });
    for (int last = -1; const Claim& claim : claims) {
      if (std::exchange(last, claim.target) == claim.target) continue;
      ++scores_[claim.ship];
      if (seating_.world_of(claim.ship) == 0)
        flashes_.add(claim.ship, field_.targets[claim.target], kGold, "+1");
      move_on(claim.target);
    }
  }

  // Each target has a sequence of places of its own, whoever takes it and when.
  void move_on(int target) {
    Random random(seating_.seed(target % seating_.worlds), Purpose::target,
                  target / seating_.worlds, moves_[target]++);
    field_.waits[target] = kRipeningTicks;
    const Point from = field_.targets[target];
    while (distance(field_.targets[target], from) < kShortestMove) {
      field_.targets.set(target, {random.uniform(kMargin, ships_.bounds.x - kMargin),
                                  random.uniform(kMargin, ships_.bounds.y - kMargin)});
    }
  }

  GameSetup setup_;
  Seating seating_;
  Field field_;
  Thrusters& ships_ = field_.ships;
  Calls calls_{ships_};
  Aligned<std::int32_t> scores_;
  Aligned<float> closed_;             // the distance flown toward targets
  Aligned<float> claims_;             // on the ship's nearest target, in this round
  std::vector<std::uint32_t> moves_;  // of each target so far
  Flashes flashes_;
};

}  // namespace
}  // namespace arena::race

namespace arena {

GameInfo race_game() {
  return {
      .name = "race",
      .summary = "Ships share three targets, and the first to arrive takes the point.",
      .rules_version = 1,
      .ticks_per_second = kThrusterTicksPerSecond,
      .episode_ticks = Tick{30} * kThrusterTicksPerSecond,
      .courses = {{"wells", "720 by 450, with two gravity wells; an arena grows with its ships"}},
      .fewest_seats = 2,
      .most_seats = race::kMostSeats,
      .channels = race::channels(),
      .training = {.sensors = "field",
                   .hidden = {12},
                   .decision_ticks = 4,
                   .episodes = 8,
                   .episode_ticks = 800,
                   .noise = 0.15f,
                   .step = 0.07f,
                   .seconds = 45},
      .create = [](const GameSetup& setup) -> std::unique_ptr<Game> {
        return std::make_unique<race::Race>(setup);
      }};
}

}  // namespace arena
