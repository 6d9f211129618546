#include "server/live_arena.hpp"

#include <spdlog/spdlog.h>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"

namespace arena {
namespace {

constexpr std::int64_t kPaceWindowMs = 2000;
constexpr int kFullPacePercent = 95;  // a hiccup of the machine is not an overload

}  // namespace

LiveArena::LiveArena(const ArenaSettings& settings, LineUp ships)
    : match_(std::move(ships.spec)),
      curves_(match_.ships(), match_.spec().game->ticks_per_second),
      described_tick_(match_.tick()) {
  match_.set_gravity(settings.gravity);
  Stage stage = match_.stage();
  stage.arena = settings.name;
  stage.squads = std::move(ships.labels);
  stage.call_signs = call_signs();
  stage.accepts_targets = stage.accepts_targets && settings.targets;
  stage_ = std::make_shared<const Stage>(std::move(stage));
}

void LiveArena::run_round() {
  ++rounds_;
  match_.advance_scene();
}

Scene LiveArena::finish_scene(std::int64_t time_ms) {
  measure_pace(time_ms);
  Scene scene = match_.scene();
  scene.time_ms = time_ms;
  scene.paused = paused_;
  scene.speed = speed_;
  scene.pace_percent = pace_percent_;
  curves_.record(scene.tick - std::exchange(described_tick_, scene.tick),
                 scene.columns[Scene::kScore]);
  return scene;
}

void LiveArena::measure_pace(std::int64_t time_ms) {
  if (!pace_mark_) pace_mark_ = {time_ms, rounds_};
  const std::int64_t elapsed_ms = time_ms - pace_mark_->time_ms;
  if (elapsed_ms < kPaceWindowMs) return;
  const std::int64_t due = elapsed_ms * kScenesPerSecond * rounds_wanted() / 1000;
  int percent = due == 0 ? 100 : static_cast<int>(100 * (rounds_ - pace_mark_->rounds) / due);
  if (percent >= kFullPacePercent) percent = 100;
  if (percent < 100 && pace_percent_ == 100) {
    spdlog::warn("arena {} is overloaded: it runs at {}% of its speed", stage_->arena, percent);
  } else if (percent == 100 && pace_percent_ < 100) {
    spdlog::info("arena {} is back at full speed", stage_->arena);
  }
  pace_percent_ = percent;
  pace_mark_ = {time_ms, rounds_};
}

void LiveArena::set_paused(bool paused) {
  paused_ = paused;
  pace_mark_.reset();
}

void LiveArena::set_speed(int speed) {
  if (speed < 1 || speed > limits::kSpeed)
    throw Error("the speed goes from 1 to {}", limits::kSpeed);
  speed_ = speed;
  pace_mark_.reset();
}

void LiveArena::reset(bool nets) {
  match_.reset(nets);
  curves_.scores_cleared();
  if (nets) curves_ = LearningCurves(match_.ships(), stage_->ticks_per_second);
}

std::uint32_t LiveArena::place_target(const PlaceTarget& command) {
  if (!stage_->accepts_targets) throw Error("this arena doesn't take spectators' targets");
  return match_.place_target(command);
}

}  // namespace arena
