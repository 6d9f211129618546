// flapper: a bird with two jointed wings climbs as high as it can in ten seconds.

#include <fmt/core.h>

#include "common/games/flapper/birds.hpp"
#include "common/games/flapper/looks.hpp"
#include "common/games/solo_game.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/games/flapper/flapper.cpp"
#include "common/core/simd_targets.hpp"

#include "common/core/trig-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::flapper::HWY_NAMESPACE {
namespace {

using namespace arena::HWY_NAMESPACE;

struct Wing {
  Floats shoulder, elbow, shoulder_speed, elbow_speed;
};

HWY_INLINE Wing load_wing(const Birds& birds, int bird) {
  return {load(birds.shoulder.at(bird)), load(birds.elbow.at(bird)),
          load(birds.shoulder_speed.at(bird)), load(birds.elbow_speed.at(bird))};
}

HWY_INLINE Floats age_of(const Birds& birds, int bird) {
  return hn::ConvertTo(kFloats, hn::LoadU(kInts, birds.ages.at(bird)));
}

HWY_INLINE Floats clock_degrees(Floats age) {
  return age * all(360.0f / kClockTicks);
}

// Only every fourth tick's controls count. Faster changes would pump a resonance in the rule.
HWY_INLINE Wing move_joints(Wing wing, Floats age, const Columns& controls, int slot) {
  const Floats decisions = age * all(1.0f / kDecisionTicks);
  const Mask decides = decisions == hn::Floor(decisions);
  wing.shoulder_speed = hn::IfThenElse(decides, load(controls[kShoulder] + slot) * all(kJointSpeed),
                                       wing.shoulder_speed);
  wing.elbow_speed =
      hn::IfThenElse(decides, load(controls[kElbow] + slot) * all(kJointSpeed), wing.elbow_speed);
  wing.shoulder = clamp(wing.shoulder + wing.shoulder_speed, -170, -10);
  wing.elbow = clamp(wing.elbow + wing.elbow_speed, 10, 180);
  return wing;
}

// What online learners shrink. An upstroke loses height at first, so instead of height this is how
// far the wing is from a plain stroke in time with the clock: spread down, folded up.
HWY_INLINE Floats straying_change(const Wing& before, const Wing& after, Floats age) {
  const Floats phase = clock_degrees(age);
  const Floats shoulder = all(-90) - all(70) * cos_degrees(phase);
  const Floats elbow = clamp(all(95) + all(170) * sin_degrees(phase), 10, 180);
  const auto straying = [&](const Wing& wing) HWY_ATTR {
    return hn::Abs(wing.shoulder - shoulder) + hn::Abs(wing.elbow - elbow);
  };
  return straying(after) - straying(before);
}

void observe_birds(const Birds& birds, Batch batch, Columns& inputs) {
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    const int bird = batch.first + slot;
    const Wing wing = load_wing(birds, bird);
    const Floats phase = clock_degrees(age_of(birds, bird));
    int input = 0;
    const auto put = [&](Floats value) HWY_ATTR { store(value, inputs[input++] + slot); };
    put((wing.shoulder + all(90)) * all(1.0f / 80));
    put((wing.elbow - all(95)) * all(1.0f / 85));
    put(wing.shoulder_speed * all(1 / kJointSpeed));
    put(wing.elbow_speed * all(1 / kJointSpeed));
    put(load(birds.fall.at(bird)) * all(-0.1f));
    put(sin_degrees(phase));
    put(cos_degrees(phase));
  }
}

void preview_birds(const Birds& birds, Batch batch, Signals& signals) {
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    const Wing wing = load_wing(birds, batch.first + slot);
    const Floats age = age_of(birds, batch.first + slot);
    store(straying_change(wing, move_joints(wing, age, signals.proposed, slot), age),
          signals.proposed_change.data() + slot);
  }
}

// Returns the birds that move too fast.
ShipSet fly_birds(Birds& birds, Batch batch, ShipSet flying, Signals& signals) {
  ShipSet out = 0;
  for (int slot = 0; slot < batch.ships; slot += kLanes) {
    const int bird = batch.first + slot;
    const Floats age = age_of(birds, bird);
    const Wing before = load_wing(birds, bird);
    const Wing wing = move_joints(before, age, signals.actions, slot);
    store(straying_change(before, wing, age), signals.change.data() + slot);

    const Floats y = load(birds.y.at(bird));
    const Floats forearm = all(180) - wing.elbow + wing.shoulder;
    const Floats reach = all(100) * (sin_degrees(wing.shoulder) + sin_degrees(forearm));
    const Floats elbow_y = y + all(100) * cos_degrees(wing.shoulder);
    const Floats hand_y = elbow_y + all(100) * cos_degrees(forearm);
    const Floats lift = (hand_y - load(birds.hand_y.at(bird))) * reach * all(1.0f / 200);
    const Floats clearance = all(kGroundY) - hn::Max(y, hn::Max(elbow_y, hand_y));
    const Floats fall = hn::IfThenElseZero(
        age > all(0), lift + hn::IfThenElse(clearance > all(0), all(birds.gravity), clearance));
    out |= to_set(hn::Abs(fall) > all(kFastestMove), slot);

    const Mask moves = to_mask(flying, slot);
    store_if(moves, y + fall, birds.y.at(bird));
    store_if(moves, fall, birds.fall.at(bird));
    store_if(moves, hand_y, birds.hand_y.at(bird));
    store_if(moves, wing.shoulder, birds.shoulder.at(bird));
    store_if(moves, wing.elbow, birds.elbow.at(bird));
    store_if(moves, wing.shoulder_speed, birds.shoulder_speed.at(bird));
    store_if(moves, wing.elbow_speed, birds.elbow_speed.at(bird));
  }
  return out;
}

}  // namespace
}  // namespace arena::flapper::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena::flapper {

HWY_EXPORT(observe_birds);
HWY_EXPORT(preview_birds);
HWY_EXPORT(fly_birds);

namespace {

constexpr int kTicksPerSecond = 60;
constexpr int kEpisodeTicks = 600;
constexpr int kRestTicks = 88;
constexpr float kStartY = 400;
constexpr float kOutScore = -1000;  // the ground is only 200 below the start

class Flapper final : public SoloGame {
 public:
  explicit Flapper(const GameSetup& setup)
      : SoloGame(setup, {kEpisodeTicks, kRestTicks, kDecisionTicks}) {
    birds_.for_each_column([&](auto /*name*/, auto& column) { column.grow_to_ships(ships()); });
    reset();
  }

  void observe(Batch batch, SensorMask /*sensors*/, Signals& signals) const override {
    HWY_DYNAMIC_DISPATCH(observe_birds)(birds_, batch, signals.inputs);
  }

  void preview(Batch batch, Signals& signals) const override {
    HWY_DYNAMIC_DISPATCH(preview_birds)(birds_, batch, signals);
  }

  void set_gravity(bool on) override { birds_.gravity = on ? 1 : 0; }

  void visit_state(StateVisitor& visitor) override {
    SoloGame::visit_state(visitor);
    visitor.value("gravity", birds_.gravity);
    birds_.for_each_column(
        [&](auto name, auto& column) { visitor.per_ship(name, column.first(ships())); });
  }

  void dress(Stage& stage) const override {
    flapper::dress(stage, kGroundY - kStartY);
    stage.keys = {{"Down", "beat the wings down", kShoulder, 1},
                  {"Up", "raise the wings", kShoulder, -1},
                  {"Right", "spread them", kElbow, 1},
                  {"Left", "fold them", kElbow, -1}};
  }

  void describe(Scene& scene) override {
    SoloGame::describe(scene);
    scene.gravity = birds_.gravity != 0;
    scene.dials.assign(kDials, std::vector<std::int32_t>(ships()));
    for (int bird = 0; bird < ships(); ++bird) {
      const Point at = place(bird);
      scene.columns[Scene::kX][bird] = scene.columns[Scene::kGoalX][bird] = to_units(at.x);
      scene.columns[Scene::kY][bird] = to_units(at.y);
      scene.dials[kDroopDial][bird] = static_cast<std::int32_t>(birds_.shoulder[bird] + 90);
      scene.dials[kBendDial][bird] = static_cast<std::int32_t>(180 - birds_.elbow[bird]);
      scene.dials[kHeightDial][bird] = static_cast<std::int32_t>(gain(bird));
    }
  }

  std::vector<Gauge> gauges(int bird) const override {
    return {{"shoulder", birds_.shoulder[bird], "°"},
            {"elbow", birds_.elbow[bird], "°"},
            {"climb", -birds_.fall[bird], "a tick"},
            time_left(bird, kTicksPerSecond)};
  }

 private:
  void start(int bird, std::uint64_t /*seed*/) override {
    birds_.for_each_column([=](auto /*name*/, auto& column) { column[bird] = 0; });
    birds_.y[bird] = kStartY;
    birds_.shoulder[bird] = -150;
    birds_.elbow[bird] = 90;
  }

  ShipSet fly(Batch batch, ShipSet flying, Signals& signals) override {
    return HWY_DYNAMIC_DISPATCH(fly_birds)(birds_, batch, flying, signals);
  }

  float gain(int bird) const { return kStartY - birds_.y[bird]; }
  bool out(int bird) const { return std::abs(birds_.fall[bird]) > kFastestMove; }

  Outcome judge(int bird) const override {
    const float score = out(bird) ? kOutScore : gain(bird);
    return {score, score};
  }

  Scene::Flash verdict(int bird) const override {
    return flash(place(bird), out(bird) || gain(bird) <= 0 ? 0xff503cff : 0x3cdc78ff,
                 out(bird) ? "Too fast" : fmt::format("{:+.0f}", gain(bird)));
  }

  // One that is out of the sky is shown at its edge.
  Point place(int bird) const {
    return {lane_x(bird), std::clamp(stage_y(gain(bird)), 0.0f, kBounds.y)};
  }

  Birds birds_{ages()};
};

Channels channels() {
  return {.inputs = {{"shoulder_angle", "-1 raised to 1 lowered"},
                     {"elbow_angle", "-1 folded to 1 straight"},
                     {"shoulder_speed", "the decision that holds, -1 to 1"},
                     {"elbow_speed", "the decision that holds, -1 to 1"},
                     {"climb", "height gained in the last tick / 10"},
                     {"clock_sin", "the sine of a clock with a period of 80 ticks"},
                     {"clock_cos", "its cosine"}},
          .sensor_sets = {{"full", {0, 1, 2, 3, 4, 5, 6}},
                          {"body", {0, 1, 2, 3, 4}},
                          {"clock", {5, 6}}},
          .actions = {{"shoulder", "lowers the wings, 6 degrees a tick at 1", -1, 1},
                      {"elbow", "straightens the wings, 6 degrees a tick at 1", -1, 1}}};
}

}  // namespace
}  // namespace arena::flapper

namespace arena {

GameInfo flapper_game() {
  return {.name = "flapper",
          .summary = "A bird with two jointed wings climbs as high as it can in ten seconds.",
          .rules_version = 1,
          .ticks_per_second = flapper::kTicksPerSecond,
          .episode_ticks = flapper::kEpisodeTicks,
          .courses = {{"meadow", "every flight starts alike, 200 above the ground"}},
          .channels = flapper::channels(),
          .training = {.method = "ga",
                       .sensors = "full",
                       .hidden = {8},
                       .decision_ticks = flapper::kDecisionTicks,
                       .population = 256,
                       .noise = 0.3f,
                       .seconds = 2},
          .create = [](const GameSetup& setup) -> std::unique_ptr<Game> {
            return std::make_unique<flapper::Flapper>(setup);
          }};
}

}  // namespace arena
#endif
