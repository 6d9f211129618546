#include "server/live/arenas.hpp"

#include <spdlog/spdlog.h>

#include <random>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"

namespace arena {
namespace {

constexpr int kScenesPerInspection = 2;
constexpr std::size_t kInspectionsWhenLate = 8;

std::unique_ptr<LiveArena> open_arena(const ArenaSettings& settings, Shelf& shelf) {
  std::unique_ptr<LiveArena> arena;
  const auto resuming = [&](const auto& read) {
    try {
      read();
    } catch (const Error& error) {
      throw Error("can't resume arena {} from its checkpoint: {}; --fresh starts it anew",
                  settings.name, error.what());
    }
  };
  resuming([&] { arena = resume_arena(settings, shelf); });
  if (!arena) {
    arena = std::make_unique<LiveArena>(settings,
                                        settings.seed ? *settings.seed : std::random_device()());
  }
  resuming([&] {
    if (const auto launches = shelf.launches()) catch_up(arena->guests(), *launches);
  });
  return arena;
}

}  // namespace

Arenas::Arenas(const std::vector<ArenaSettings>& settings, const Vault& vault) {
  for (const ArenaSettings& each : settings) {
    const std::shared_ptr<Shelf> shelf = vault(each.name, signature(each));
    LiveArena& arena = *arenas_.emplace_back(open_arena(each, *shelf));
    keeping_.push_back({shelf, {arena.guests(), *shelf}, {arena, *shelf}});
    const Match& match = arena.match();
    spdlog::info("arena {}: {} ships play {} on the {} course, seed {}, from tick {}", each.name,
                 match.ships(), each.game, match.spec().course, match.spec().seed, match.tick());
  }
}

void Arenas::save_all() {
  run_commands();
  std::optional<std::string> failure;
  for (Keeping& each : keeping_) {
    if (auto reason = each.guest_book.write_now()) failure = reason;
    if (auto reason = each.checkpointer.take_now()) failure = reason;
  }
  if (failure) throw Error("not every arena could be saved: {}", *failure);
}

void Arenas::renew_checkpoints() {
  const std::lock_guard lock(mutex_);
  renewing_ = true;
}

// Never refused: these keep private pilots private.
void Arenas::for_all_guests(const std::function<void(Guests&)>& change) {
  const std::lock_guard lock(mutex_);
  for (int index = 0; index < std::ssize(arenas_); ++index) {
    commands_.push_back(
        {index, {}, [change](LiveArena& arena, proto::Reply&) { change(arena.guests()); }});
  }
}

void Arenas::submit(ArenaCommand command) {
  if (command.arena == std::ssize(arenas_))
    throw Error("this arena shows rated matches, which nobody can touch");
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
  Replies replies = run_commands();
  for (Keeping& each : keeping_) each.guest_book.work(time_ms, replies);
  run_rounds(time_left);
  Dispatch dispatch = describe(time_ms);
  dispatch.replies = std::move(replies);
  ++steps_;
  add_inspections(dispatch, time_left);
  for (Keeping& each : keeping_) each.checkpointer.work();
  return dispatch;
}

Dispatch Arenas::describe(std::int64_t time_ms) {
  Dispatch dispatch;
  for (const auto& arena : arenas_) {
    Scene scene = arena->finish_scene(time_ms);
    dispatch.bulletins.push_back({arena->stage(), std::move(scene)});
  }
  Scene scene = show_.next_scene(time_ms);
  dispatch.bulletins.push_back({show_.stage(), std::move(scene)});
  return dispatch;
}

Replies Arenas::run_commands() {
  std::vector<ArenaCommand> commands;
  {
    const std::lock_guard lock(mutex_);
    commands.swap(commands_);
    if (std::exchange(renewing_, false)) {
      for (Keeping& each : keeping_) each.checkpointer.hurry();
    }
  }
  Replies replies;
  for (const ArenaCommand& command : commands) {
    LiveArena& arena = *arenas_[command.arena];
    const int launches = arena.guests().launches_revision();
    proto::Reply reply;
    reply.set_id(command.asker.request);
    try {
      command.run(arena, reply);
    } catch (const Error& error) {
      reply.set_refusal(error.what());
    }
    if (arena.guests().launches_revision() == launches) {
      replies.emplace_back(command.asker.session, std::move(reply));
    } else {
      keeping_[command.arena].guest_book.hold(command.asker.session, std::move(reply));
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
    if (arena == std::ssize(arenas_) || ship >= arenas_[arena]->match().ships()) continue;
    // Whoever flies a ship from a program needs what it senses in every scene.
    const Guest* guest = arenas_[arena]->guests().of_ship(ship);
    if (steps_ % kScenesPerInspection != 0 && !(guest && guest->driver != 0)) continue;
    dispatch.bulletins[arena].inspections[ship] = inspect(*arenas_[arena], ship);
  }
}

}  // namespace arena
