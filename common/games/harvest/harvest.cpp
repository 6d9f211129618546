// harvest: catch green circles and dodge red ones. This file makes circles, moves players and keeps
// the score; field.cpp moves the circles.

#include "common/games/harvest/looks.hpp"
#include "common/games/solo_game.hpp"
#include "common/games/target_checks.hpp"

namespace arena {
namespace harvest {
namespace {

constexpr int kTicksPerSecond = 40;
constexpr int kEpisodeTicks = 60 * kTicksPerSecond;
constexpr int kRestTicks = 2 * kTicksPerSecond;
constexpr int kWaveTicks = 40;
constexpr float kSmallestRadius = 25;
constexpr std::array<float, kColours> kLargestRadius{75, 55};
constexpr float kDroppedRadius = 35;
constexpr float kWaryGap = 60;

enum Action { kVx, kVy };

void add_circle(Field& field, Colour colour, Circle circle) {
  circle.id = field.circles_made++;
  if (!field.circles[colour].full()) field.circles[colour].add(circle);
}

// Each starts just outside the left or the right border.
void send_wave(Field& field, int wave) {
  Random random(field.seed, Purpose::target, wave);
  for (const Colour colour : {kRed, kRed, kGreen}) {
    const float radius = random.uniform(kSmallestRadius, kLargestRadius[colour]);
    const bool from_left = random.below(2) == 0;
    const Point at{from_left ? -radius : kFieldSize.x + radius,
                   random.uniform(radius, kFieldSize.y - radius)};
    const float speed = random.uniform(1, kTopSpeed);
    const Point heading = unit({from_left ? 1.0f : -1.0f, random.uniform(-0.3f, 0.3f)});
    add_circle(field, colour, {at, heading * speed, radius});
  }
}

Point moved_player(const Field& field, const Columns& controls, int slot) {
  return within_field(field.player + Point{controls[kVx][slot], controls[kVy][slot]},
                      kPlayerRadius);
}

// What online learners shrink: the way to the nearest green, which is longer near a red.
float detour_change(const Field& field, Point to) {
  const auto detour = [&](Point at) {
    return nearest_gap(field.circles[kGreen], at) +
           2 * std::max(kWaryGap - nearest_gap(field.circles[kRed], at), 0.0f);
  };
  return detour(to) - detour(field.player);
}

class Harvest final : public SoloGame {
 public:
  explicit Harvest(const GameSetup& setup)
      : SoloGame(setup, {kEpisodeTicks, kRestTicks}),
        plots_(ships()),
        fields_(ships()),
        catches_(ships()) {
    reset();
  }

  void observe(Batch batch, SensorMask sensors, Signals& signals) const override {
    for (int slot = 0; slot < batch.ships; ++slot) {
      sense(fields_[batch.first + slot], sensors, signals.inputs, slot);
    }
  }

  void preview(Batch batch, Signals& signals) const override {
    for (int slot = 0; slot < batch.ships; ++slot) {
      const Field& field = fields_[batch.first + slot];
      signals.proposed_change[slot] =
          detour_change(field, moved_player(field, signals.proposed, slot));
    }
  }

  // Fields are seen from above.
  void set_gravity(bool /*on*/) override {}

  // Drops a green circle into the field at that place, whichever ship is named.
  std::uint32_t place_target(const PlaceTarget& command, Tick /*now*/) override {
    check_target(command.at, plots_.bounds());
    const std::optional<int> ship = plots_.field_at(command.at);
    if (!ship) throw Error("there is no field at ({:g}, {:g})", command.at.x, command.at.y);
    Field& field = fields_[*ship];
    if (field.circles[kGreen].full()) {
      throw Error("that field already has its limit of {} green circles", kMostCircles);
    }
    const Point at = within_field(command.at - Plots::corner(*ship), kDroppedRadius);
    add_circle(field, kGreen, {at, {}, kDroppedRadius});
    return ++drops_;
  }

  void visit_state(StateVisitor& visitor) override {
    SoloGame::visit_state(visitor);
    visitor.value("drops", drops_);
    visitor.per_ship("field", std::span(fields_));
  }

  void dress(Stage& stage) const override {
    harvest::dress(stage, plots_);
    stage.accepts_targets = endless();
    stage.keys = {{"Left", "go left", kVx, -kTopSpeed},
                  {"Right", "go right", kVx, kTopSpeed},
                  {"Up", "go up", kVy, -kTopSpeed},
                  {"Down", "go down", kVy, kTopSpeed}};
  }

  void describe(Scene& scene) override {
    SoloGame::describe(scene);
    scene.gravity = false;
    for (int ship = 0; ship < ships(); ++ship) {
      const Point at = Plots::corner(ship) + fields_[ship].player;
      scene.columns[Scene::kX][ship] = to_units(at.x);
      scene.columns[Scene::kY][ship] = to_units(at.y);
      const Point goal = Plots::corner(ship) + nearest_green(fields_[ship]);
      scene.columns[Scene::kGoalX][ship] = to_units(goal.x);
      scene.columns[Scene::kGoalY][ship] = to_units(goal.y);
      add_props(ship, fields_[ship], scene.props);
      if (const auto last = std::exchange(catches_[ship], {})) {
        add_flash(scene, flash(Plots::corner(ship) + last->at, kTints[last->colour],
                               last->colour == kGreen ? "+1" : "-1"));
      }
    }
  }

  std::vector<Gauge> gauges(int ship) const override {
    return {{"greens", static_cast<float>(fields_[ship].caught[kGreen])},
            {"reds", static_cast<float>(fields_[ship].caught[kRed])},
            time_left(ship, kTicksPerSecond)};
  }

  std::vector<Ray> rays(int ship) const override { return scanner_rays(fields_[ship]); }

 private:
  struct Catch {
    Point at;
    Colour colour;
  };

  // Only for measuring styles; with no green about, it is the middle of the field.
  static Point nearest_green(const Field& field) {
    const Circles& greens = field.circles[kGreen];
    Point nearest = kFieldSize / 2;
    for (int i = 0; i < greens.count; ++i) {
      const Point at = greens.get(i).at;
      if (i == 0 || distance(at, field.player) < distance(nearest, field.player)) nearest = at;
    }
    return within_field(nearest, 0);
  }

  void start(int ship, std::uint64_t seed) override {
    fields_[ship] = {.seed = seed, .player = kFieldSize / 2};
  }

  ShipSet fly(Batch batch, ShipSet flying, Signals& signals) override {
    std::fill_n(signals.change.begin(), batch.ships, 0.0f);
    for_each_slot(flying, [&](int slot) {
      const int ship = batch.first + slot;
      Field& field = fields_[ship];
      const Point to = moved_player(field, signals.actions, slot);
      signals.change[slot] = detour_change(field, to);
      field.player = to;
      if (ages()[ship] % kWaveTicks == 0) send_wave(field, ages()[ship] / kWaveTicks);
      for (const Colour colour : {kRed, kGreen}) {
        const ShipSet touched = drift(field, colour);
        for_each_slot(touched, [&](int i) {
          ++field.caught[colour];
          catches_[ship] = Catch{within_field(field.circles[colour].get(i).at, 0), colour};
        });
        field.circles[colour].remove(touched);
      }
    });
    return 0;
  }

  Outcome judge(int ship) const override {
    const auto net = static_cast<float>(fields_[ship].caught[kGreen] - fields_[ship].caught[kRed]);
    return {net, net};
  }

  Scene::Flash verdict(int ship) const override {
    const float net = judge(ship).score;
    return flash(Plots::corner(ship) + kFieldSize / 2, kTints[net > 0 ? kGreen : kRed],
                 fmt::format("Net catch {:+.0f}", net));
  }

  Plots plots_;
  std::vector<Field> fields_;
  std::vector<std::optional<Catch>> catches_;  // each player's latest since the last scene
  std::uint32_t drops_ = 0;
};

}  // namespace
}  // namespace harvest

GameInfo harvest_game() {
  std::vector<Point> spokes(harvest::kRays);
  for (int ray = 0; ray < harvest::kRays; ++ray) spokes[ray] = harvest::ray_direction(ray);
  return {
      .name = "harvest",
      .summary = "Catch the green circles and dodge the red ones, by 68 scanners.",
      .rules_version = 1,
      .ticks_per_second = harvest::kTicksPerSecond,
      .episode_ticks = harvest::kEpisodeTicks,
      .courses = {{"field", "1000 by 500 for each player; two reds and a green enter a second"}},
      .channels = harvest::channels(),
      .training = {.sensors = "near,walls",
                   .hidden = {4},
                   .decision_ticks = 2,
                   .population = 16,
                   .episodes = 8,
                   .noise = 0.3f,
                   .step = 0.15f,
                   .seconds = 30,
                   .spokes = spokes},
      .create = [](const GameSetup& setup) -> std::unique_ptr<Game> {
        return std::make_unique<harvest::Harvest>(setup);
      }};
}

}  // namespace arena
