#include "server/arenas.hpp"

#include <spdlog/spdlog.h>

#include <random>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "server/inspection.hpp"

namespace arena {
namespace {

constexpr int kScenesPerInspection = 2;
constexpr std::size_t kInspectionsWhenLate = 8;

}  // namespace

Arenas::Arenas(const std::vector<ArenaSettings>& settings) {
  for (const ArenaSettings& each : settings) {
    const std::uint64_t seed = each.seed ? *each.seed : std::random_device()();
    const Stage& stage =
        *arenas_.emplace_back(std::make_unique<LiveArena>(each, line_up(each, seed)))->stage();
    spdlog::info("arena {}: {} ships play {} on the {} course, seed {}", stage.arena, stage.ships(),
                 stage.game, stage.course, seed);
  }
}

void Arenas::submit(ArenaCommand command) {
  const std::lock_guard lock(mutex_);
  if (commands_.size() >= limits::kQueuedCommands) {
    throw Error("the server is busy, with its limit of {} commands waiting; try again",
                limits::kQueuedCommands);
  }
  commands_.push_back(std::move(command));
}

void Arenas::set_followed(Followed followed) {
  const std::lock_guard lock(mutex_);
  followed_.swap(followed);
}

Dispatch Arenas::step(std::int64_t time_ms, const std::function<bool()>& time_left) {
  auto replies = run_commands();
  run_rounds(time_left);
  Dispatch dispatch = describe(time_ms);
  dispatch.replies = std::move(replies);
  if (++steps_ % kScenesPerInspection == 0) add_inspections(dispatch, time_left);
  return dispatch;
}

Dispatch Arenas::describe(std::int64_t time_ms) {
  Dispatch dispatch;
  for (const auto& arena : arenas_) {
    dispatch.bulletins.push_back({arena->stage(), arena->finish_scene(time_ms)});
  }
  return dispatch;
}

std::vector<std::pair<SessionId, proto::Reply>> Arenas::run_commands() {
  std::vector<ArenaCommand> commands;
  {
    const std::lock_guard lock(mutex_);
    commands.swap(commands_);
  }
  std::vector<std::pair<SessionId, proto::Reply>> replies;
  for (const ArenaCommand& command : commands) {
    proto::Reply& reply = replies.emplace_back(command.session, proto::Reply()).second;
    reply.set_id(command.request);
    try {
      command.run(*arenas_[command.arena], reply);
    } catch (const Error& error) {
      reply.set_refusal(error.what());
    }
  }
  return replies;
}

// In turns, so that fast-forwarding one arena never slows another.
void Arenas::run_rounds(const std::function<bool()>& time_left) {
  for (int round = 0; round < limits::kSpeed; ++round) {
    for (const auto& arena : arenas_) {
      if (round < arena->rounds_wanted() && (round == 0 || time_left())) arena->run_round();
    }
  }
}

// Goes on from where time ran out last, so that every follower gets a turn.
void Arenas::add_inspections(Dispatch& dispatch, const std::function<bool()>& time_left) {
  std::unique_lock lock(mutex_);
  const Followed followed = followed_;
  lock.unlock();
  auto next = followed.upper_bound(last_inspected_);
  for (std::size_t done = 0; done < followed.size(); ++done, ++next) {
    if (done >= kInspectionsWhenLate && !time_left()) return;
    if (next == followed.end()) next = followed.begin();
    const auto [arena, ship] = last_inspected_ = *next;
    if (ship >= arenas_[arena]->match().ships()) continue;
    Bulletin& bulletin = dispatch.bulletins[arena];
    bulletin.inspections[ship] = inspect(*arenas_[arena], ship, bulletin.scene.time_ms);
  }
}

}  // namespace arena
