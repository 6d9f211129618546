// lander: set a ship down on the pad, slowly, upright and with fuel to spare. This file starts and
// judges flights; flight.cpp moves the ships.

#include "common/games/lander/flight.hpp"
#include "common/games/lander/looks.hpp"
#include "common/games/solo_game.hpp"
#include "common/games/target_checks.hpp"

namespace arena {
namespace lander {
namespace {

constexpr int kEpisodeTicks = 60 * kTicksPerSecond;
constexpr int kRestTicks = 2 * kTicksPerSecond;
constexpr float kFarthestPad = 30;  // from the middle, so that every start is in the field
constexpr float kLostBeyond = 12;   // an arena doesn't wait for a ship this far out of the field

// From worst to best.
enum Verdict { kAloft, kCrash, kRough, kNice, kSuccess };
constexpr float kPointsPerVerdict = 100;
constexpr float kFuelPoints = 600;  // for a full tank

struct Touchdown {
  Verdict verdict;
  float speed;
  float tilt;  // wrapped to ±180
  float miss;  // from the middle of the pad
};

std::int32_t dial_steps(float value) {
  return to_units(value / kDialStep / kUnitsPerPixel);
}

const Site& find_site(std::string_view name) {
  return *std::ranges::find(sites(), name, &Site::name);
}

class Lander final : public SoloGame {
 public:
  explicit Lander(const GameSetup& setup)
      : SoloGame(setup, {kEpisodeTicks, kRestTicks}), site_(find_site(setup.course)) {
    ships_.for_each_column([&](auto /*name*/, auto& column) { column.grow_to_ships(ships()); });
    reset();
  }

  void observe(Batch batch, SensorMask sensors, Signals& signals) const override {
    sense(ships_, batch, sensors, signals.inputs);
  }

  void preview(Batch batch, Signals& signals) const override {
    lander::preview(ships_, batch, signals);
  }

  void reset() override {
    choice_ = {};
    SoloGame::reset();
  }

  void set_gravity(bool on) override { ships_.gravity = on ? kGravity : 0; }

  // Moves the only pad, or chooses one of several: for one flight of one ship, or for all to come.
  std::uint32_t place_target(const PlaceTarget& command, Tick /*now*/) override {
    check_target(command.at, kBounds);
    const Pad pad = pad_near(command.at);
    if (command.ship && !site_.level()) {
      assign(*command.ship, pad);
    } else {
      choose({last_target_ + 1, command.owner, pad});
    }
    return ++last_target_;
  }

  void move_target(const MoveTarget& command, Tick /*now*/) override {
    if (choice_.id == 0 || command.target != choice_.id) {
      throw Error("target {} is gone", command.target);
    }
    check_mover(command, choice_.owner);
    check_target(command.to, kBounds);
    choose({choice_.id, choice_.owner, pad_near(command.to)});
  }

  void visit_state(StateVisitor& visitor) override {
    SoloGame::visit_state(visitor);
    visitor.value("gravity", ships_.gravity);
    visitor.value("choice", choice_);
    visitor.value("last_target", last_target_);
    ships_.for_each_column(
        [&](auto name, auto& column) { visitor.per_ship(name, column.first(ships())); });
  }

  void dress(Stage& stage) const override {
    lander::dress(stage, site_);
    stage.accepts_targets = endless();
    stage.keys = {{"Space", "thrust", kThrottle},
                  {"Up", "thrust", kThrottle},
                  {"Left", "turn left", kTurn, 1},
                  {"Right", "turn right", kTurn, -1}};
  }

  void describe(Scene& scene) override {
    SoloGame::describe(scene);
    scene.gravity = ships_.gravity != 0;
    scene.dials.assign(kDials, std::vector<std::int32_t>(ships()));
    for (int ship = 0; ship < ships(); ++ship) describe_ship(scene, ship);
    const auto width = static_cast<std::uint32_t>(to_units(site_.pad_width * kPixelsPerMetre));
    for (const int knot : site_.pad_knots) {
      const Point at = (site_.level() && choice_.id != 0 ? choice_.pad : pad_at(knot)).place();
      scene.props.push_back(
          {static_cast<std::uint32_t>(knot), 0, to_units(at.x), to_units(at.y), width});
    }
    if (choice_.id == 0) return;
    const Point at = choice_.pad.place();
    scene.targets.push_back({choice_.id, choice_.owner, to_units(at.x), to_units(at.y),
                             static_cast<std::uint32_t>(ships())});
  }

  std::vector<Gauge> gauges(int ship) const override {
    return {{"height", ships_.height[ship] - ships_.pad_height[ship], "m"},
            {"right of pad", ships_.x[ship] - ships_.pad_x[ship], "m"},
            {"climb", ships_.vy[ship], "m/s"},
            {"thrust", 100 * ships_.thrust[ship] / kFullThrust, "%"}};
  }

 private:
  struct Pad {
    float x = 0;
    float height = 0;
    Point place() const { return on_stage(x, height); }
  };

  // The pad that a spectator wants all ships to use.
  struct Choice {
    std::uint32_t id = 0;  // 0: there is none
    std::uint32_t owner = 0;
    Pad pad;
  };

  void start(int ship, std::uint64_t seed) override {
    Random random(seed, Purpose::start);
    const int knot = site_.pad_knots[random.below(static_cast<int>(site_.pad_knots.size()))];
    const Pad pad = choice_.id != 0 ? choice_.pad : pad_at(knot);
    const auto draw = [&](float original, float low, float high) {
      return site_.original_start ? original : random.uniform(low, high);
    };
    ships_.for_each_column([=](auto /*name*/, auto& column) { column[ship] = 0; });
    assign(ship, pad);
    ships_.x[ship] = pad.x + draw(-20, -30, 30);
    ships_.height[ship] = pad.height + draw(40, 35, 50);
    ships_.vx[ship] = draw(20.0f / 3, -7, 7);
    ships_.vy[ship] = draw(-8.0f / 3, -3, 0);
    ships_.fuel[ship] = site_.fuel;
  }

  ShipSet fly(Batch batch, ShipSet flying, Signals& signals) override {
    ShipSet ended = lander::fly(ships_, batch, flying, signals);
    if (!endless()) return ended;
    for (int slot = 0; slot < batch.ships; ++slot) {
      const int ship = batch.first + slot;
      ended |= ShipSet{std::abs(ships_.x[ship]) > kHalfField + kLostBeyond ||
                       ships_.height[ship] > kCeiling + kLostBeyond}
               << slot;
    }
    return ended;
  }

  Touchdown touchdown(int ship) const {
    const float speed = length({ships_.vx[ship], ships_.vy[ship]});
    const float tilt = std::remainder(ships_.angle[ship], 360.0f);
    const float miss = std::abs(ships_.x[ship] - ships_.pad_x[ship]);
    Verdict verdict = ships_.down[ship] == 0 ? kAloft : kCrash;
    if (verdict == kCrash && speed < 5 && std::abs(tilt) < 10) verdict = kRough;
    if (verdict == kRough && speed < 2 && std::abs(tilt) < 5) verdict = kNice;
    if (verdict == kNice && miss <= site_.pad_width / 2) verdict = kSuccess;
    return {verdict, speed, tilt, miss};
  }

  Outcome judge(int ship) const override {
    const auto [verdict, speed, tilt, miss] = touchdown(ship);
    const float fuel = ships_.fuel[ship] / site_.fuel;
    const float bonus = verdict == kSuccess ? kPointsPerVerdict + kFuelPoints * fuel
                                            : kPointsPerVerdict * 5 / (5 + speed);
    const float score =
        verdict == kAloft ? 0 : kPointsPerVerdict * static_cast<float>(verdict - kCrash) + bonus;

    // Training aims well inside the limits, and hovering must not look safer than trying.
    const float height = std::abs(ships_.height[ship] - ships_.pad_height[ship]);
    const float faults = std::max(miss - site_.pad_width / 5, 0.0f) / 4 +
                         std::max(speed - 1.3f, 0.0f) + std::max(std::abs(tilt) - 2.5f, 0.0f) / 10 +
                         (verdict == kAloft ? 2 + height / 3 : 0);
    return {score, (verdict == kSuccess ? 1 + fuel : 0) - faults, verdict == kSuccess};
  }

  Scene::Flash verdict(int ship) const override {
    constexpr std::array kWords{"Lost", "Crash", "Rough", "Nice, but off the pad", "Nice!"};
    constexpr std::array<Rgba, 5> kColours{0x9aa3c7ff, 0xff503cff, 0xffaa28ff, 0x46aaffff,
                                           0x3cdc78ff};
    const Verdict verdict = touchdown(ship).verdict;
    return flash(centre(ship), kColours[verdict], kWords[verdict]);
  }

  Pad pad_at(int knot) const { return {knot_x(knot), site_.ground[knot]}; }

  Pad pad_near(Point at) const {
    const float x = at.x / kPixelsPerMetre - kHalfField;
    if (site_.level()) return {std::clamp(x, -kFarthestPad, kFarthestPad), 0};
    return pad_at(std::ranges::min(site_.pad_knots, {},
                                   [=](int knot) { return std::abs(knot_x(knot) - x); }));
  }

  // A ship that is down has been judged by the pad that it had.
  void assign(int ship, Pad pad) {
    if (resting(ship)) return;
    ships_.pad_x[ship] = pad.x;
    ships_.pad_height[ship] = pad.height;
  }

  void choose(const Choice& choice) {
    choice_ = choice;
    for (int ship = 0; ship < ships(); ++ship) assign(ship, choice.pad);
  }

  // A ship that is out of the field is shown at its edge.
  Point centre(int ship) const {
    const Point feet = on_stage(ships_.x[ship], ships_.height[ship]);
    return {std::clamp(feet.x, 0.0f, kBounds.x), std::clamp(feet.y - kLegPixels, 0.0f, kBounds.y)};
  }

  std::int32_t nozzle_levels(int ship) const {
    if (resting(ship)) return 0;
    // The least thrust already shows a flame.
    const auto flame = static_cast<int>((ships_.thrust[ship] + 300) * kMaxNozzleLevel / 1200);
    const float turn = ships_.turn[ship];
    const int puff = std::abs(turn) > 0.5f ? 1 : 0;
    return (flame << (kEngine * kNozzleBits)) |
           (puff << ((turn > 0 ? kRightJet : kLeftJet) * kNozzleBits));
  }

  void describe_ship(Scene& scene, int ship) const {
    const Point at = centre(ship);
    const Point pad = on_stage(ships_.pad_x[ship], ships_.pad_height[ship]);
    const Touchdown now = touchdown(ship);
    scene.columns[Scene::kX][ship] = to_units(at.x);
    scene.columns[Scene::kY][ship] = to_units(at.y);
    scene.columns[Scene::kGoalX][ship] = to_units(pad.x);
    scene.columns[Scene::kGoalY][ship] = to_units(pad.y);
    scene.columns[Scene::kNozzles][ship] = nozzle_levels(ship);
    scene.dials[kHeadingDial][ship] = dial_steps(-ships_.angle[ship]);
    scene.dials[kFuelDial][ship] = static_cast<std::int32_t>(ships_.fuel[ship]);
    scene.dials[kSpeedDial][ship] = dial_steps(now.speed);
    scene.dials[kTiltDial][ship] = dial_steps(now.tilt);
  }

  const Site& site_;
  Landers ships_{site_};
  Choice choice_;
  std::uint32_t last_target_ = 0;
};

}  // namespace
}  // namespace lander

GameInfo lander_game() {
  std::vector<Course> courses;
  for (const lander::Site& site : lander::sites()) courses.push_back({site.name, site.summary});
  return {.name = "lander",
          .summary = "Set a ship down on the pad: slowly, upright and with fuel to spare.",
          .rules_version = 1,
          .ticks_per_second = lander::kTicksPerSecond,
          .episode_ticks = lander::kEpisodeTicks,
          .courses = courses,
          .channels = lander::channels(),
          .training = {.sensors = "flight",
                       .decision_ticks = 2,
                       .episodes = 8,
                       .episode_ticks = 600,
                       .noise = 0.1f,
                       .step = 0.05f,
                       .seconds = 5},
          .create = [](const GameSetup& setup) -> std::unique_ptr<Game> {
            return std::make_unique<lander::Lander>(setup);
          }};
}

}  // namespace arena
