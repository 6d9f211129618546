// duel: two ships with turning guns, until one has no health left or the time is up. A hit scores,
// so the healthier ship wins and one that only hides never does. An arena has a ring for each pair.

#include "common/games/drawing.hpp"
#include "common/games/duel/bouts.hpp"
#include "common/games/props.hpp"
#include "common/games/rivalry.hpp"
#include "common/games/saucer.hpp"

namespace arena::duel {
namespace {

constexpr Point kRing{600, 360};  // where ships' centres may go
constexpr float kApron = 34;      // around it, for their hulls
constexpr Point kRingPitch{kRing.x + 2 * kApron, kRing.y + 2 * kApron};
constexpr int kBoutTicks = 30 * kThrusterTicksPerSecond;
constexpr int kRestTicks = 3 * kThrusterTicksPerSecond / 2;
constexpr Rgba kEmber = 0xff7a3cff;

enum Dial { kGunDial, kHealthDial };

Stage::Body gun_parts() {
  return Drawing()
      .add(box({0, -3.5f}, {38, 3.5f}), kSteel, 1)
      .add(box({35, -5}, {43, 5}), kTrim, 1)
      .done();
}

Stage::Body shot_shape() {
  return Drawing()
      .add(disc({}, 50), plain(0xff7a3c40, 0xff7a3c40))
      .add(disc({}, 32), plain(0xffb45aff, kEmber))
      .add(disc({}, 18), kWhite)
      .done();
}

class Duel final : public Game {
 public:
  explicit Duel(const GameSetup& setup)
      : setup_(setup),
        rings_(setup.endless() ? (setup.ships + 1) / 2 : 1),
        ring_columns_(static_cast<int>(std::ceil(std::sqrt(static_cast<float>(rings_))))),
        flashes_(setup.ships) {
    ships_.bounds = kRing;
    ships_.grow(setup.ships);
    bouts_.seen.grow(setup.ships);
    bouts_.enemy.grow_to_ships(setup.ships);
    for_each_column([&](const char*, auto& column) { column.grow_to_ships(setup.ships); });
    for (int ship = 0; ship < round_up(setup.ships, kBatchShips); ++ship) {
      const int slot = ship % kBatchShips;
      const int pairs = pairs_in_batch_of(ship);
      bouts_.enemy[ship] = slot < pairs ? ship + pairs : slot < 2 * pairs ? ship - pairs : ship;
    }
    reset();
  }

  void observe(Batch batch, SensorMask sensors, Signals& signals) const override {
    sense(bouts_, batch, sensors, signals.inputs);
  }

  void preview(Batch batch, Signals& signals) const override {
    judge(bouts_, batch, signals.proposed, signals.proposed_change.data());
  }

  void step(Batch batch, Tick tick, Signals& signals) override {
    ships_.record_burn(batch, tick, signals.actions);
    ShipSet scorers = 0;
    for (int k = 0; const ShipSet hits : fight(bouts_, batch, signals)) {
      for_each_slot(hits, [&](int slot) { land_hit(batch.first + slot, bouts_.shots[k]); });
      scorers |= hits;
      ++k;
    }
    for_each_slot(scorers, [&](int slot) {
      const int victim = enemy(batch.first + slot);
      if (bouts_.health[victim] > 0) return;
      flash(victim, ships_.position(victim), 0xff4060ff, "K.O.");
      end_bout(victim);
    });
    if (setup_.endless() && tick % kThrusterTicksPerScene == 0) keep_time(batch);
  }

  void reset() override {
    for (int ship = 0; ship < ships_.ships; ++ship) {
      hits_[ship] = 0;
      if (ship <= enemy(ship)) start_bout(ship);
    }
  }

  bool restart_world(int world, std::uint64_t seed, Tick /*now*/) override {
    setup_.worlds[world] = seed;
    hits_[world] = hits_[enemy(world)] = 0;
    bouts_begun_[world] = 0;
    start_bout(world);
    return true;
  }

  void set_gravity(bool on) override { ships_.gravity = on ? kGravity : 0; }

  Outcome outcome(int ship) const override {
    const auto score = static_cast<float>(hits_[ship]);
    const float lead = bouts_.health[ship] - bouts_.health[enemy(ship)];
    // Aim and range count a little, so that a pilot that has never hit has something to climb, and
    // none settles for sniping from a corner.
    // A close bout weighs more than a rout, since it is wins that count.
    const float fitness =
        10 * lead / (std::abs(lead) + 1) + 0.5f * score - bouts_.astray[ship] / 500;
    if (setup_.endless()) return {score, fitness};
    return {score, fitness, lead > 0, bouts_.fighting[ship] == 0};
  }

  bool over() const override {
    return !setup_.endless() && std::ranges::count(bouts_.fighting.first(ships_.ships), 1.0f) == 0;
  }

  void visit_state(StateVisitor& visitor) override {
    ships_.visit_state(visitor);
    for_each_column([&](const char* name, auto& column) {
      visitor.per_ship(name, column.first(ships_.ships));
    });
  }

  void dress(Stage& stage) const override {
    dress_as_saucers(stage);
    ships_.dress(stage);
    const Stage::Body gun = gun_parts();
    for (Stage::Body& body : stage.bodies) body.insert(body.begin(), gun.begin(), gun.end());
    stage.dials = {{.scale = 0.5f}, {.label = "health", .full = kHealth}};
    stage.limbs = {{.dial = kGunDial}};
    stage.shapes = {shot_shape()};
    stage.score_label = "hits";
    stage.shows_goals = false;
    stage.keys.push_back({"A", "turn the gun anticlockwise", kTurn, -1});
    stage.keys.push_back({"D", "turn the gun clockwise", kTurn});
    stage.keys.push_back({"Space", "fire", kFire});
    draw_rings(stage);
  }

  // Of several worlds, the shots are the first one's.
  void describe(Scene& scene) override {
    ships_.describe(scene);
    scene.dials.assign(2, std::vector<std::int32_t>(ships_.ships));
    for (int ship = 0; ship < ships_.ships; ++ship) {
      const Point corner = corner_of(ship);
      for (const auto x : {Scene::kX, Scene::kGoalX}) scene.columns[x][ship] += to_units(corner.x);
      for (const auto y : {Scene::kY, Scene::kGoalY}) scene.columns[y][ship] += to_units(corner.y);
      scene.columns[Scene::kScore][ship] = hits_[ship];
      scene.dials[kGunDial][ship] = static_cast<std::int32_t>(2 * bouts_.gun[ship]);
      scene.dials[kHealthDial][ship] = static_cast<std::int32_t>(bouts_.health[ship]);
      if (bouts_.fighting[ship] == 0) scene.columns[Scene::kNozzles][ship] = 0;
      if (bouts_.health[ship] == 0) scene.columns[Scene::kStatus][ship] |= Scene::kOut;
      if (shown(ship)) describe_shots(ship, scene);
    }
    flashes_.hand_over(scene);
  }

  std::vector<Gauge> gauges(int ship) const override {
    std::vector<Gauge> gauges = ships_.gauges(ship);
    gauges.push_back({"reload", bouts_.reload[ship] / kThrusterTicksPerSecond, "s"});
    gauges.push_back({"shots fired", bouts_.fired[ship]});
    return gauges;
  }

  std::vector<Ray> rays(int ship) const override {
    std::vector<Ray> rays{{ships_.goal(ship) - ships_.position(ship), 0x9fd8ff50}};
    for (const Shot& shot : bouts_.shots) {
      const int shooter = enemy(ship);
      if (shooter == ship || shot.flying[shooter] == 0) continue;
      rays.push_back({Point{shot.x[shooter], shot.y[shooter]} - ships_.position(ship), 0xff7a3c80});
    }
    return rays;
  }

 private:
  template <class Visit>
  void for_each_column(const Visit& visit) {
    visit("hits", hits_);
    visit("bouts", bouts_begun_);
    visit("timer", timer_);
    visit("fighting", bouts_.fighting);
    visit("health", bouts_.health);
    visit("gun", bouts_.gun);
    visit("reload", bouts_.reload);
    visit("fired", bouts_.fired);
    visit("astray", bouts_.astray);
    for (Shot& shot : bouts_.shots) {
      for (auto* each : {&shot.x, &shot.y, &shot.vx, &shot.vy, &shot.flying}) visit("shot", *each);
    }
  }

  // Each batch of an arena is seated like a batch of worlds: one half meets the other.
  int pairs_in_batch_of(int ship) const {
    return std::min(kBatchShips, ships_.ships - ship / kBatchShips * kBatchShips) / 2;
  }
  int enemy(int ship) const { return bouts_.enemy[ship]; }
  bool shown(int ship) const { return setup_.endless() || std::min(ship, enemy(ship)) == 0; }

  Point corner_of(int ship) const {
    const int first = std::min(ship, enemy(ship));
    const int paired = first / kBatchShips * (kBatchShips / 2) + first % kBatchShips;
    const int ring = std::min(paired, rings_ - 1);
    const int row = ring / ring_columns_;
    return {static_cast<float>(ring % ring_columns_) * kRingPitch.x + kApron,
            static_cast<float>(row) * kRingPitch.y + kApron};
  }

  void draw_rings(Stage& stage) const {
    const int rows = round_up(rings_, ring_columns_) / ring_columns_;
    stage.width = static_cast<float>(ring_columns_) * kRingPitch.x;
    stage.height = static_cast<float>(rows) * kRingPitch.y;
    constexpr Finish kRope = plain(0x5a6cb4ff, 0x5a6cb4ff);
    Drawing ropes;
    for (int column = 1; column < ring_columns_; ++column) {
      const float x = static_cast<float>(column) * kRingPitch.x;
      ropes.add(strut({x, 0}, {x, stage.height}, 6), kRope);
    }
    for (int row = 1; row < rows; ++row) {
      const float y = static_cast<float>(row) * kRingPitch.y;
      ropes.add(strut({0, y}, {stage.width, y}, 6), kRope);
    }
    stage.scenery = ropes.done();
  }

  void describe_shots(int ship, Scene& scene) const {
    // A shot keeps its id as it grows older, and the next one to have it comes much later.
    constexpr std::uint32_t kIds = 8;
    for (auto number = static_cast<std::uint32_t>(bouts_.fired[ship]);
         const Shot& shot : bouts_.shots) {
      const std::uint32_t id = ship * kIds + number-- % kIds;
      if (shot.flying[ship] == 0) continue;
      scene.props.push_back(prop(id, 0, corner_of(ship) + Point{shot.x[ship], shot.y[ship]}, 18));
    }
  }

  void flash(int ship, Point at, Rgba colour, std::string text = {}) {
    if (shown(ship)) flashes_.add(ship, corner_of(ship) + at, colour, std::move(text));
  }

  void land_hit(int shooter, const Shot& shot) {
    float& health = bouts_.health[enemy(shooter)];
    if (health == 0) return;
    --health;
    ++hits_[shooter];
    flash(shooter, {shot.x[shooter], shot.y[shooter]}, kEmber);
  }

  void end_bout(int ship) {
    for (const int each : {ship, enemy(ship)}) {
      bouts_.fighting[each] = 0;
      timer_[each] = kRestTicks;
      for (Shot& shot : bouts_.shots) shot.flying[each] = 0;
    }
  }

  void start_bout(int first) {
    end_bout(first);
    Random random(setup_.seed_of(first), Purpose::start, bouts_begun_[first]++);
    for (int side = 0; const int ship : {first, enemy(first)}) {
      ships_.place(ship, spread_out(side++, 2, kRing, random));
      bouts_.gun[ship] = random.uniform(-180, 180);
      bouts_.fighting[ship] = 1;
      bouts_.health[ship] = kHealth;
      bouts_.reload[ship] = kReloadTicks;
      bouts_.fired[ship] = bouts_.astray[ship] = 0;
      timer_[ship] = kBoutTicks;
    }
    for (const int ship : {first, enemy(first)})
      ships_.set_goal(ship, ships_.position(enemy(ship)));
  }

  void keep_time(Batch batch) {
    for (int ship = batch.first; ship < batch.first + batch.ships; ++ship) {
      if (ship > enemy(ship)) continue;
      // Ships are paired anew when others come or go.
      const bool mismatched = bouts_.fighting[ship] != bouts_.fighting[enemy(ship)];
      timer_[ship] -= kThrusterTicksPerScene;
      if (timer_[ship] > 0 && !mismatched) continue;
      bouts_.fighting[ship] != 0 ? end_bout(ship) : start_bout(ship);
    }
  }

  GameSetup setup_;
  int rings_;
  int ring_columns_;
  Bouts bouts_;
  Thrusters& ships_ = bouts_.ships;
  Aligned<std::int32_t> hits_;
  Aligned<std::uint32_t> bouts_begun_;
  Aligned<std::int32_t> timer_;  // in an arena: until the bout or the rest after it ends
  Flashes flashes_;
};

}  // namespace
}  // namespace arena::duel

namespace arena {

GameInfo duel_game() {
  return {.name = "duel",
          .summary = "Two ships with turning guns fight until one has taken eight hits.",
          .rules_version = 1,
          .ticks_per_second = kThrusterTicksPerSecond,
          .episode_ticks = duel::kBoutTicks,
          .courses = {{"ring", "600 by 360 and empty; an arena has one for each pair"}},
          .fewest_seats = 2,
          .most_seats = 2,
          .channels = duel::channels(),
          .training = {.sensors = "aim,range,drift,x,y,threat_x,threat_y",
                       .hidden = {12},
                       .decision_ticks = 4,
                       .episodes = 8,
                       .episode_ticks = 800,
                       .noise = 0.2f,
                       .step = 0.1f,
                       .seconds = 60},
          .create = [](const GameSetup& setup) -> std::unique_ptr<Game> {
            return std::make_unique<duel::Duel>(setup);
          }};
}

}  // namespace arena
