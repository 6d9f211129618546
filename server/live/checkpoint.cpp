#include "server/live/checkpoint.hpp"

#include "common/core/error.hpp"
#include "common/match/state_visitors.hpp"
#include "server/live/guest_book.hpp"

namespace arena {
namespace {

constexpr std::uint32_t kCheckpointVersion = 1;
constexpr std::size_t kPartBytes = 1 << 20;
constexpr std::int64_t kPeriodMs = 20'000;
constexpr std::int64_t kAfterFailureMs = 5000;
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
    (*saved.add_guests() = saved_guest(guest)).set_pilot(*guest.encoded);
  }
  if (arena.evolution()) arena.evolution()->save(*saved.mutable_evolution());
  return saved.SerializeAsString();
}

}  // namespace

void Checkpointer::work() {
  if (under_way(writing_)) return;
  if (failure_of(writing_)) {
    parts_.clear();
    due_ms_ = arena_.time_ms() + kAfterFailureMs;
  }
  if (arena_.time_ms() < due_ms_) return;
  // A change of guests moves their rows, but not those before them.
  if (std::exchange(guests_revision_, arena_.guests().revision()) != arena_.guests().revision()) {
    while (next_batch() * kBatchShips > arena_.guests().arenas_own_ships()) parts_.pop_back();
  }
  put(take_part());
}

std::optional<std::string> Checkpointer::take_now() {
  failure_of(writing_);
  parts_.clear();
  do {
    std::string bytes = take_part();
    if (auto failure = failure_of(writing_)) return failure;
    put(std::move(bytes));
  } while (!parts_.empty());
  return failure_of(writing_);
}

// The header goes with the last part, so that both have the same guests.
void Checkpointer::put(std::string part) {
  const int number = static_cast<int>(parts_.size());
  if (next_batch() < arena_.match().batches()) {
    writing_ = shelf_.put_part(number, std::move(part));
    return;
  }
  std::string first = header(arena_);
  std::size_t bytes = first.size();
  for (const Part& each : std::exchange(parts_, {})) bytes += each.bytes;
  due_ms_ =
      arena_.time_ms() + std::max(kPeriodMs, static_cast<std::int64_t>(bytes) / kDiskBytesPerMs);
  writing_ = shelf_.complete(number, std::move(part), std::move(first));
}

std::string Checkpointer::take_part() {
  Match& match = arena_.match();
  std::string bytes;
  if (!parts_.empty()) bytes.reserve(parts_.back().bytes);
  SaveVisitor nets(bytes);
  int batch = next_batch();
  while (batch < match.batches() && bytes.size() < kPartBytes) match.visit_batch(batch++, nets);
  parts_.push_back({bytes.size(), batch});
  return bytes;
}

std::unique_ptr<LiveArena> resume_arena(const ArenaSettings& settings, Shelf& shelf) {
  const std::optional<std::string> first = shelf.part(0);
  if (!first) return nullptr;
  proto::Checkpoint saved;
  if (!saved.ParseFromString(*first)) throw Error("it is damaged");
  if (saved.version() > kCheckpointVersion) throw Error("a newer server wrote it");
  auto arena = std::make_unique<LiveArena>(settings, saved.seed());
  Match& match = arena->match();
  // Ships that were flown by hand come back only to keep the others' rows, and then leave.
  for (SessionId driver = 0; const auto& each : saved.guests()) {
    Guest guest = restored_guest(each, std::make_shared<const std::string>(each.pilot()));
    if (each.by_hand()) guest.driver = ++driver;
    arena->guests().restore(std::move(guest));
  }
  // Under new rules the nets carry on, in a world that starts again.
  if (std::cmp_equal(saved.rules_version(), match.spec().game->rules_version)) {
    RestoreVisitor world(saved.world());
    match.visit_world(world);
    if (!world.finished()) throw Error("its game's state has another size");
  }
  int batch = 0;
  for (int number = 1; const std::optional<std::string> bytes = shelf.part(number); ++number) {
    for (RestoreVisitor nets(*bytes); !nets.finished(); match.visit_batch(batch++, nets)) {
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
