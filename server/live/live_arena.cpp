#include "server/live/live_arena.hpp"

#include <spdlog/spdlog.h>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"

namespace arena {
namespace {

constexpr std::int64_t kPaceWindowMs = 2000;
constexpr int kFullPacePercent = 95;  // a hiccup of the machine is not an overload

}  // namespace

LiveArena::LiveArena(const ArenaSettings& settings, LineUp ships)
    : name_(settings.name),
      takes_targets_(settings.targets),
      match_(std::move(ships.spec)),
      labels_(std::move(ships.labels)),
      curves_(match_.ships(), match_.spec().game->ticks_per_second) {
  if (!settings.gravity) match_.set_gravity(false);
  if (settings.evolve) evolution_.emplace(match_);
  restage();
}

void LiveArena::restage() {
  Stage stage = match_.stage();
  stage.arena = name_;
  stage.accepts_targets = stage.accepts_targets && takes_targets_;
  stage.call_signs = call_signs();
  stage.squads = labels_;
  for (const Guest& guest : guests_.all()) {
    stage.squads.push_back({guest.ships, guest.name,
                            guest.driver != 0 ? "by hand" : pilot_label(guest.file), guest.driver});
  }
  // The curves of ships that have moved to other rows start again.
  int unmoved = 0;
  for (std::size_t i = 0; stage_ && i < std::min(stage.squads.size(), stage_->squads.size()); ++i) {
    if (stage.squads[i].name != stage_->squads[i].name ||
        stage.squads[i].ships != stage_->squads[i].ships)
      break;
    unmoved += stage.squads[i].ships;
  }
  curves_.keep_first(unmoved);
  stage_ = std::make_shared<const Stage>(std::move(stage));
  staged_revisions_ = {match_.game().stage_revision(), guests_.revision()};
}

void LiveArena::run_round() {
  ++rounds_;
  match_.advance_scene();
  if (evolution_) evolution_->advance(match_);
}

Scene LiveArena::finish_scene(std::int64_t time_ms) {
  time_ms_ = time_ms;
  target_requests_ = 0;
  guests_.free_silent_seats(time_ms);
  if (staged_revisions_ != std::pair(match_.game().stage_revision(), guests_.revision())) restage();
  measure_pace();
  Scene scene = match_.scene();
  scene.time_ms = time_ms;
  scene.paused = paused_;
  scene.speed = speed_;
  scene.pace_percent = pace_percent_;
  if (evolution_) scene.caption = evolution_->caption();
  curves_.record(scene);
  return scene;
}

void LiveArena::measure_pace() {
  if (!pace_mark_) pace_mark_ = {time_ms_, rounds_};
  const std::int64_t elapsed_ms = time_ms_ - pace_mark_->time_ms;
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
  pace_mark_ = {time_ms_, rounds_};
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

void LiveArena::set_learning(bool on, std::optional<int> ship) {
  if (evolution_ && on && (!ship || !guests_.of_ship(*ship))) {
    throw Error("these ships evolve from one generation to the next; they don't learn");
  }
  match_.set_learning(on, ship);
}

void LiveArena::reset(bool nets) {
  match_.reset(nets);
  if (evolution_) evolution_->restart_episode(match_);
  if (!nets) return;
  if (evolution_) evolution_.emplace(match_);
  curves_ = LearningCurves(match_.ships(), stage_->ticks_per_second);
}

PilotFile LiveArena::save_ship(std::optional<int> ship, const Account& account) const {
  const MatchSpec& spec = match_.spec();
  if (!ship) {
    if (!evolution_) throw Error("this arena doesn't evolve, so it has no champion; pick a ship");
    return {spec.game->name,
            evolution_->champion(),
            {"live", spec.course, 0, evolution_->generation()}};
  }
  const Guest* guest = guests_.of_ship(*ship);
  if (guest && guest->driver != 0) throw Error("this ship is flown by hand and has no pilot");
  if (guest && guest->hidden && !account.controls(guest->owner)) {
    throw Error("this pilot is private: only its owner and the host can save it");
  }
  return {spec.game->name, match_.pilot(*ship), {"live", spec.course}};
}

void LiveArena::count_target_request() {
  const int most = limits::kTargetRequestsTimesShips / std::max(match_.ships(), 1);
  if (++target_requests_ > most) {
    throw Error("this arena is busy, with its limit of {} targets placed or moved in a second",
                most * kScenesPerSecond);
  }
}

std::uint32_t LiveArena::place_target(const PlaceTarget& command) {
  if (!stage_->accepts_targets) throw Error("this arena doesn't take spectators' targets");
  count_target_request();
  return match_.place_target(command);
}

void LiveArena::move_target(const MoveTarget& command) {
  count_target_request();
  match_.move_target(command);
}

}  // namespace arena
