#include "common/games/solo_game.hpp"

#include "common/games/target_checks.hpp"

namespace arena {
namespace {

constexpr std::size_t kMostFlashes = 64;

std::int32_t whole(float score) {
  return static_cast<std::int32_t>(score + (score < 0 ? -0.5f : 0.5f));
}

// An arena may run for years, and its totals must not overflow.
std::int32_t add_score(std::int32_t total, float score) {
  constexpr std::int32_t kLargest = 999'999'999;
  return std::clamp(total + whole(score), -kLargest, kLargest);
}

}  // namespace

SoloGame::SoloGame(GameSetup setup, Timing timing)
    : setup_(std::move(setup)), timing_(timing), records_(ships()), verdict_due_(ships()) {
  age_.grow_to_ships(ships());
  rest_.grow_to_ships(ships());
}

void SoloGame::step(Batch batch, Tick tick, Signals& signals) {
  const std::int32_t youngest = tick % timing_.beat_ticks == 0 ? 0 : 1;
  const std::int32_t* const age = age_.at(batch.first);
  const std::int32_t* const rest = rest_.at(batch.first);
  ShipSet flying = 0;
  for (int slot = 0; slot < batch.ships; ++slot) {
    flying |= ShipSet{rest[slot] == 0 && age[slot] >= youngest} << slot;
  }
  const ShipSet ended = fly(batch, flying, signals);

  for_each_slot(flying, [&](int slot) {
    const int ship = batch.first + slot;
    if (++age_[ship] < timing_.episode_ticks && ((ended >> slot) & 1) == 0) return;
    rest_[ship] = timing_.rest_ticks;
    verdict_due_[ship] = 1;
  });
  if (!endless()) return;
  for_each_slot(first_slots(batch.ships) & ~flying, [&](int slot) {
    const int ship = batch.first + slot;
    if (resting(ship) && --rest_[ship] == 0) begin_next_episode(ship);
  });
}

void SoloGame::reset() {
  if (endless()) ++resets_;
  for (int ship = 0; ship < ships(); ++ship) {
    records_[ship] = {};
    begin_episode(ship);
  }
}

bool SoloGame::restart_world(int world, std::uint64_t seed, Tick now) {
  if (now % timing_.beat_ticks != 0) return false;
  setup_.worlds[world] = seed;
  rebuild_world(world, seed);
  begin_episode(world);
  return true;
}

void SoloGame::begin_episode(int ship) {
  age_[ship] = rest_[ship] = 0;
  verdict_due_[ship] = 0;
  if (!endless()) return start(ship, setup_.seed_of(ship));
  const std::uint32_t episode = records_[ship].episodes;
  start(ship, Random(setup_.seed, Purpose::world, resets_, episode, episode > 0 ? ship : 0).bits());
}

void SoloGame::begin_next_episode(int ship) {
  const Outcome last = judge(ship);
  Record& record = records_[ship];
  if (record.episodes++ == 0) {
    record.first_score = last.score;
    record.first_fitness = last.fitness;
    record.first_success = last.success.value_or(false) ? 1 : 0;
  }
  record.total = add_score(record.total, last.score);
  begin_episode(ship);
}

Outcome SoloGame::outcome(int ship) const {
  Outcome current = judge(ship);
  current.ended = resting(ship);
  const Record& record = records_[ship];
  if (record.episodes == 0) return current;
  return {record.first_score, record.first_fitness,
          current.success ? std::optional(record.first_success != 0) : std::nullopt, true};
}

bool SoloGame::over() const {
  for (int ship = 0; ship < ships(); ++ship) {
    if (!resting(ship) && records_[ship].episodes == 0) return false;
  }
  return true;
}

void SoloGame::visit_state(StateVisitor& visitor) {
  visitor.value("arena_resets", resets_);
  visitor.per_ship("age", age_.first(ships()));
  visitor.per_ship("rest", rest_.first(ships()));
  visitor.per_ship("record", std::span(records_));
}

void SoloGame::describe(Scene& scene) {
  for (int ship = 0; ship < ships(); ++ship) {
    scene.columns[Scene::kScore][ship] = add_score(records_[ship].total, judge(ship).score);
    if (resting(ship)) scene.columns[Scene::kStatus][ship] |= Scene::kOut;
    if (std::exchange(verdict_due_[ship], 0) != 0) add_flash(scene, verdict(ship));
  }
}

Gauge SoloGame::time_left(int ship, int ticks_per_second) const {
  const auto ticks = static_cast<float>(timing_.episode_ticks - age_[ship]);
  return {"time left", ticks / static_cast<float>(ticks_per_second), "s"};
}

Scene::Flash SoloGame::flash(Point at, Rgba colour, std::string text) {
  return {to_units(at.x), to_units(at.y), colour, std::move(text)};
}

void SoloGame::add_flash(Scene& scene, Scene::Flash flash) {
  if (scene.flashes.size() < kMostFlashes) scene.flashes.push_back(std::move(flash));
}

void SoloGame::check_target(Point at, Point bounds) const {
  if (!endless()) throw Error("a match that is scored takes no targets");
  check_inside(at, bounds);
}

}  // namespace arena
