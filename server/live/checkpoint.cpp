#include "server/live/checkpoint.hpp"

#include "common/core/error.hpp"
#include "common/match/state_visitors.hpp"
#include "proto/store.pb.h"

namespace arena {
namespace {

constexpr std::uint32_t kCheckpointVersion = 1;
constexpr std::size_t kPartBytes = 2 << 20;
constexpr std::int64_t kPeriodMs = 20'000;
constexpr std::int64_t kAfterGuestsChangeMs = 2000;
constexpr std::int64_t kDiskBytesPerMs = 2000;  // beyond this the period grows, to spare the disk

std::string header(LiveArena& arena) {
  proto::Checkpoint saved;
  saved.set_version(kCheckpointVersion);
  saved.set_seed(arena.match().spec().seed);
  saved.set_rules_version(arena.match().spec().game->rules_version);
  saved.set_paused(arena.paused());
  saved.set_speed(arena.speed());
  SaveVisitor world(*saved.mutable_world());
  arena.match().visit_world(world);
  for (const Guest& guest : arena.guests().all()) {
    proto::Checkpoint::Guest& out = *saved.add_guests();
    out.set_name(guest.name);
    out.set_ships(guest.ships);
    out.set_pilot(encode_pilot(guest.file));
    out.set_owner(guest.owner);
    out.set_entry(guest.entry);
    out.set_hidden(guest.hidden);
    out.set_by_hand(guest.driver != 0);
  }
  if (arena.evolution()) arena.evolution()->save(*saved.mutable_evolution());
  return saved.SerializeAsString();
}

}  // namespace

std::optional<Checkpoint> Checkpointer::work() {
  // A change of guests is worth saving soon. It moves the guests' rows, but not those before them.
  if (guests_revision_ != arena_.guests().revision()) {
    guests_revision_ = arena_.guests().revision();
    while (!parts_.empty() &&
           parts_.back().end_batch * kBatchShips > arena_.guests().arenas_own_ships())
      parts_.pop_back();
    if (period_ms_ == kPeriodMs)
      due_ms_ = std::min(due_ms_, arena_.time_ms() + kAfterGuestsChangeMs);
  }
  if (arena_.time_ms() < due_ms_) return std::nullopt;
  return add_part();
}

Checkpoint Checkpointer::take_now() {
  parts_.clear();
  for (;;) {
    if (std::optional<Checkpoint> whole = add_part()) return std::move(*whole);
  }
}

std::optional<Checkpoint> Checkpointer::add_part() {
  Match& match = arena_.match();
  Part part{"", parts_.empty() ? 0 : parts_.back().end_batch};
  SaveVisitor nets(part.bytes);
  while (part.end_batch < match.batches() && part.bytes.size() < kPartBytes)
    match.visit_batch(part.end_batch++, nets);
  if (parts_.emplace_back(std::move(part)).end_batch < match.batches()) return std::nullopt;

  Checkpoint whole{arena_.name(), signature_, {header(arena_)}};
  std::int64_t bytes = std::ssize(whole.parts.front());
  for (Part& each : std::exchange(parts_, {}))
    bytes += std::ssize(whole.parts.emplace_back(std::move(each.bytes)));
  period_ms_ = std::max(kPeriodMs, bytes / kDiskBytesPerMs);
  due_ms_ = arena_.time_ms() + period_ms_;
  return whole;
}

std::unique_ptr<LiveArena> resume_arena(const ArenaSettings& settings, Checkpoint checkpoint) {
  proto::Checkpoint saved;
  if (!saved.ParseFromString(checkpoint.parts.front())) throw Error("it is damaged");
  if (saved.version() > kCheckpointVersion) throw Error("a newer server wrote it");
  auto arena = std::make_unique<LiveArena>(settings, saved.seed());
  Match& match = arena->match();
  // Ships that were flown by hand come back only to keep the others' rows, and then leave.
  for (SessionId driver = 0; const auto& guest : saved.guests()) {
    arena->guests().restore({guest.name(), static_cast<int>(guest.ships()),
                             decode_pilot(guest.pilot()), guest.owner(), guest.entry(),
                             guest.hidden(), guest.by_hand() ? ++driver : 0});
  }
  // Under new rules the nets carry on, in a world that starts again.
  if (std::cmp_equal(saved.rules_version(), match.spec().game->rules_version)) {
    RestoreVisitor world(saved.world());
    match.visit_world(world);
    if (!world.finished()) throw Error("its game's state has another size");
  }
  int batch = 0;
  for (std::string& part : std::span(checkpoint.parts).subspan(1)) {
    const std::string bytes = std::move(part);
    for (RestoreVisitor nets(bytes); !nets.finished(); match.visit_batch(batch++, nets)) {
      if (batch == match.batches()) throw Error("it has too many ships");
    }
  }
  if (batch != match.batches()) throw Error("it has too few ships");
  arena->guests().remove_if([](const Guest& guest) { return guest.driver != 0; });
  arena->set_paused(saved.paused());
  arena->set_speed(static_cast<int>(saved.speed()));
  if (!settings.gravity) match.set_gravity(false);
  if (arena->evolution()) arena->evolution()->restore(saved.evolution());
  return arena;
}

}  // namespace arena
