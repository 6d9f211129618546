#include "server/league/shelves.hpp"

#include <spdlog/spdlog.h>

#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/limits.hpp"
#include "server/league/attempt.hpp"

namespace arena {
namespace {

constexpr int kSettingsKept = 4;
constexpr int kPiecesPerSweep = 8;
// The generation whose piece 0 lists the launched pilots, and whose others are their files.
constexpr Id kLaunches = -1;
// A large checkpoint may use most of the room that uploads leave, but never the last of it.
constexpr std::int64_t kRoomAfterAPart = limits::kFreeDiskBytes / 4;

std::int64_t checksum(const std::string& bytes) {
  Hasher hasher;
  hasher.add_all(bytes);
  return static_cast<std::int64_t>(hasher.value());
}

template <class Message>
void add_owners(const std::string& bytes, std::set<OwnerId>& owners) {
  Message saved;
  if (!saved.ParseFromString(bytes)) return;
  for (const auto& guest : saved.guests()) owners.insert(guest.owner());
}

}  // namespace

class Shelves::Stored final : public Shelf, public std::enable_shared_from_this<Stored> {
 public:
  Stored(Shelves& shelves, Id id, const std::string& arena)
      : shelves_(shelves),
        database_(shelves.database_),
        id_(id),
        arena_(arena),
        generation_(*database_.number("SELECT generation FROM shelves WHERE id = ?", id)),
        failures_(shelves.metrics_.checkpoint_failures.Add({{"arena", arena}})),
        completed_(shelves.metrics_.checkpoint_time.Add({{"arena", arena}})) {}

  std::optional<std::string> part(int number) override {
    std::optional<std::string> bytes = get(generation_, number);
    if (!bytes && number == 0 && generation_ > 0) throw Error("it is damaged");
    return bytes;
  }

  std::optional<Launches> launches() override {
    const std::optional<std::string> list = get(kLaunches, 0);
    if (!list) return std::nullopt;
    Launches launches;
    if (!launches.list.ParseFromString(*list)) throw Error("it is damaged");
    for (const auto& guest : launches.list.guests()) {
      std::optional<std::string> pilot = get(kLaunches, guest.serial());
      if (!pilot) throw Error("it is damaged");
      launches.pilots.push_back(std::make_shared<const std::string>(std::move(*pilot)));
    }
    return launches;
  }

  Writing put_part(int number, std::string bytes) override {
    return in_office([this, number, bytes = std::move(bytes)] {
      if (!database_.has_room(bytes.size(), kRoomAfterAPart)) throw disk_is_full(kRoomAfterAPart);
      put(generation_ + 1, number, bytes);
    });
  }

  Writing complete(int number, std::string bytes, std::string header) override {
    return in_office([this, number, bytes = std::move(bytes), header = std::move(header)] {
      SQLite::Transaction transaction = database_.begin();
      put(generation_ + 1, number, bytes);
      put(generation_ + 1, 0, header);
      database_.run("DELETE FROM pieces WHERE shelf = ? AND generation = ? AND number > ?", id_,
                    generation_ + 1, number);
      database_.run("UPDATE shelves SET generation = ? WHERE id = ?", generation_ + 1, id_);
      transaction.commit();
      ++generation_;
      completed_.SetToCurrentTime();
      if (std::exchange(failing_, false)) spdlog::info("arena {} is being saved again", arena_);
      attempt([this] { shelves_.sweep(); });
    });
  }

  Writing put_launches(Launches launches) override {
    return in_office([this, launches = std::move(launches)] {
      SQLite::Transaction transaction = database_.begin();
      std::set<Id> stored;
      for (auto row = database_.query(
               "SELECT number FROM pieces WHERE shelf = ? AND generation = ? AND number > 0", id_,
               kLaunches);
           row.executeStep();) {
        stored.insert(row.getColumn(0).getInt64());
      }
      for (std::size_t index = 0; const auto& guest : launches.list.guests()) {
        const std::string& pilot = *launches.pilots[index++];
        if (stored.erase(guest.serial()) == 0) put(kLaunches, guest.serial(), pilot);
      }
      for (const Id gone : stored) {
        database_.run("DELETE FROM pieces WHERE shelf = ? AND generation = ? AND number = ?", id_,
                      kLaunches, gone);
      }
      put(kLaunches, 0, launches.list.SerializeAsString());
      transaction.commit();
    });
  }

 private:
  std::optional<std::string> get(Id generation, Id number) {
    auto row = database_.query(
        "SELECT bytes, checksum FROM pieces WHERE shelf = ? AND generation = ? AND number = ?", id_,
        generation, number);
    if (!row.executeStep()) return std::nullopt;
    std::string bytes = row.getColumn(0).getString();
    if (checksum(bytes) != row.getColumn(1).getInt64()) throw Error("it is damaged");
    return bytes;
  }

  void put(Id generation, Id number, const std::string& bytes) {
    database_.run("REPLACE INTO pieces VALUES (?, ?, ?, ?, ?)", id_, generation, number,
                  checksum(bytes), Blob{bytes});
  }

  Writing in_office(std::function<void()> write) {
    const auto done = std::make_shared<std::promise<std::optional<std::string>>>();
    Writing writing = done->get_future();
    shelves_.office_.post([self = shared_from_this(), done, write = std::move(write)] {
      const std::optional<std::string> failure = attempt(write);
      if (failure) self->report(*failure);
      done->set_value(failure);
    });
    return writing;
  }

  void report(const std::string& failure) {
    failures_.Increment();
    if (!std::exchange(failing_, true))
      spdlog::error("arena {} can't be saved, and keeps its last checkpoint: {}", arena_, failure);
  }

  Shelves& shelves_;
  Database& database_;
  Id id_;
  std::string arena_;
  Id generation_;  // of the last whole checkpoint; the next one is being written
  bool failing_ = false;
  prometheus::Counter& failures_;
  prometheus::Gauge& completed_;
};

std::shared_ptr<Shelf> Shelves::open(const std::string& arena, const std::string& signature,
                                     bool fresh) {
  SQLite::Transaction transaction = database_.begin();
  if (fresh)
    database_.run("DELETE FROM shelves WHERE arena = ? AND signature = ?", arena, signature);
  database_.run("INSERT OR IGNORE INTO shelves (arena, signature) VALUES (?, ?)", arena, signature);
  const Id id = *database_.number("SELECT id FROM shelves WHERE arena = ? AND signature = ?", arena,
                                  signature);
  database_.run("UPDATE shelves SET opened = (SELECT max(opened) + 1 FROM shelves) WHERE id = ?",
                id);
  database_.run(
      "DELETE FROM shelves WHERE arena = ?1 AND id NOT IN "
      "(SELECT id FROM shelves WHERE arena = ?1 ORDER BY opened DESC LIMIT ?2)",
      arena, kSettingsKept);
  transaction.commit();
  in_use_.insert(id);
  return std::make_shared<Stored>(*this, id, arena);
}

bool Shelves::holds_deleted_entrant(Id shelf) {
  std::set<OwnerId> owners;
  for (auto row = database_.query(
           "SELECT generation, bytes FROM pieces WHERE shelf = ? AND number = 0", shelf);
       row.executeStep();) {
    const auto add = row.getColumn(0).getInt64() == kLaunches ? add_owners<proto::Launches>
                                                              : add_owners<proto::Checkpoint>;
    add(row.getColumn(1).getString(), owners);
  }
  return std::ranges::any_of(owners, [this](OwnerId owner) {
    return owner != kHostOwner && !database_.number("SELECT 1 FROM entrants WHERE id = ?", owner);
  });
}

void Shelves::forget_deleted_entrants() {
  std::map<Id, std::string> unused;
  for (auto row = database_.query("SELECT id, arena FROM shelves"); row.executeStep();) {
    const Id shelf = row.getColumn(0).getInt64();
    if (!in_use_.contains(shelf)) unused[shelf] = row.getColumn(1).getString();
  }
  for (const auto& [shelf, arena] : unused) {
    if (holds_deleted_entrant(shelf)) {
      database_.run("DELETE FROM shelves WHERE id = ?", shelf);
      spdlog::info("an unused checkpoint of arena {} held a deleted entrant's ships, and is gone",
                   arena);
    }
    // Nothing says whose nets a partial checkpoint holds.
    database_.run(
        "DELETE FROM pieces WHERE shelf = ?1 AND generation NOT IN "
        "(?2, (SELECT generation FROM shelves WHERE id = ?1))",
        shelf, kLaunches);
  }
  database_.flush_log();
}

void Shelves::sweep() {
  const int swept = database_.run(
      "DELETE FROM pieces WHERE rowid IN (SELECT p.rowid FROM shelves s CROSS JOIN pieces p ON "
      "shelf = s.id AND p.generation BETWEEN 0 AND s.generation - 1 LIMIT ?)",
      kPiecesPerSweep);
  if (swept > 0) database_.flush_log();  // they may have held a deleted entrant's pilots
}

}  // namespace arena
