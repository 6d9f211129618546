#include "server/league/entries.hpp"

#include <spdlog/spdlog.h>

#include "common/core/limits.hpp"
#include "common/games/catalogue.hpp"
#include "common/stock/stock.hpp"
#include "server/league/names.hpp"

namespace arena {
namespace {

std::vector<Entry> read_entries(SQLite::Statement rows) {
  std::vector<Entry> entries;
  while (rows.executeStep()) {
    const auto text = [&](const char* column) { return rows.getColumn(column).getString(); };
    const auto id = [&](const char* column) { return rows.getColumn(column).getInt64(); };
    const auto count = [&](const char* column) { return rows.getColumn(column).getInt(); };
    entries.push_back({id("id"), id("owner"), text("owner_name"), text("game"), text("name"),
                       id("withdrawn") != 0, id("published") != 0, id("version"), count("number"),
                       text("hash"), count("weights")});
  }
  return entries;
}

}  // namespace

Entries::Entries(Database& database, std::int64_t most_bytes)
    : database_(database), most_bytes_(most_bytes) {
  SQLite::Transaction transaction = database_.begin();
  database_.run("UPDATE pilots SET withdrawn = 1 WHERE owner = ?", kStockOwner);
  for (const StockPilot& stock : stock_pilots()) {
    publish(store(kStockOwner, stock.file.game, stock.reference(), encode_pilot(stock.file),
                  stock.file.pilot),
            true);
  }
  transaction.commit();
  count_bytes();
}

void Entries::count_bytes() {
  entrants_bytes_ = *database_.number(
      "SELECT total(length(file)) FROM versions JOIN pilots p ON p.id = pilot WHERE owner > 0");
}

Entry Entries::store(OwnerId owner, const std::string& game, const std::string& name,
                     const std::string& file, const Pilot& pilot) {
  const Id id = *database_.number(
      "INSERT INTO pilots (owner, game, name) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET withdrawn "
      "= 0 RETURNING id",
      owner, game, name);
  const std::string hash = content_hash(pilot);
  if (database_.text("SELECT hash FROM entries WHERE id = ?", id) != hash) {
    // Publishing was a decision about the weights of the time.
    database_.run("UPDATE pilots SET published = 0 WHERE id = ?", id);
    database_.run(
        "INSERT INTO versions (pilot, number, hash, weights, file) "
        "SELECT ?1, ifnull(max(number), 0) + 1, ?2, ?3, ?4 FROM versions WHERE pilot = ?1",
        id, hash, pilot.weights.size(), Blob{file});
  }
  return find(name, game);
}

void Entries::check_owner(OwnerId owner, const std::string& name) {
  check_public_name("the name", name);
  if (database_.number("SELECT 1 FROM pilots WHERE name = ? AND owner != ?", name, owner)) {
    throw Error("the name {} belongs to someone else; choose another", in_quotes(name));
  }
}

void Entries::check_quota(OwnerId owner) {
  if (owner == kHostOwner) return;
  if (database_.number("SELECT count(*) FROM pilots WHERE owner = ? AND NOT withdrawn", owner) >
      limits::kPilotsPerEntrant) {
    throw Error("the limit is {} pilots for each entrant; withdraw one first",
                limits::kPilotsPerEntrant);
  }
  if (database_.number("SELECT count(*) > ? OR total(length(file)) > ? FROM versions JOIN pilots p "
                       "ON p.id = pilot WHERE owner = ?",
                       limits::kVersionsPerEntrant, limits::kStoredBytesPerEntrant, owner) == 1) {
    throw Error("the limit is {} uploads and {} MB for each entrant", limits::kVersionsPerEntrant,
                limits::kStoredBytesPerEntrant >> 20);
  }
}

Entry Entries::submit(OwnerId owner, const GameInfo& game, const std::string& name,
                      const std::string& file) {
  check_owner(owner, name);
  const PilotFile decoded = decode_pilot(file);
  check_fit(decoded, game);
  SQLite::Transaction transaction = database_.begin();
  const auto last_version = database_.number("SELECT max(id) FROM versions");
  const bool has_room = database_.has_room(file.size());
  Entry entry = store(owner, game.name, name, file, decoded.pilot);
  const bool is_new = entry.version > last_version;
  const std::int64_t added_bytes = is_new && owner != kHostOwner ? std::ssize(file) : 0;
  check_quota(owner);
  if (is_new && !has_room) throw disk_is_full();
  if (added_bytes > 0 && entrants_bytes_ + added_bytes > most_bytes_)
    throw Error("the limit is {} MB for all entrants' pilots; tell the host", most_bytes_ >> 20);
  if (is_damaged(entry))
    database_.run("UPDATE versions SET file = ? WHERE id = ?", Blob{file}, entry.version);
  transaction.commit();
  entrants_bytes_ += added_bytes;
  damaged_.erase(entry.version);
  if (is_new) {
    spdlog::info("{} submitted version {} of {} for {}", entry.owner_name, entry.number, entry.name,
                 entry.game);
  }
  return entry;
}

void Entries::withdraw(const Entry& entry) {
  database_.run("UPDATE pilots SET withdrawn = 1 WHERE id = ?", entry.id);
}

void Entries::publish(const Entry& entry, bool on) {
  database_.run("UPDATE pilots SET published = ? WHERE id = ?", on, entry.id);
}

void Entries::rename(const Entry& entry, const std::string& name) {
  check_owner(entry.owner, name);
  if (database_.number("SELECT 1 FROM pilots WHERE name = ? AND game = ? AND id != ?", name,
                       entry.game, entry.id)) {
    throw Error("there is a pilot named {} already", in_quotes(name));
  }
  database_.run("UPDATE pilots SET name = ? WHERE id = ?", name, entry.id);
}

void Entries::remove_owner(OwnerId owner) {
  database_.run("DELETE FROM pilots WHERE owner = ?", owner);
  database_.run(
      "DELETE FROM series WHERE first NOT IN (SELECT hash FROM versions) OR second NOT IN (SELECT "
      "hash FROM versions)");
  count_bytes();
}

Entry Entries::find(const std::string& name, const std::string& game) {
  const std::string wanted = game.empty() ? game : find_game(game).name;
  std::vector<Entry> found = read_entries(
      database_.query("SELECT * FROM entries WHERE name = ?1 AND ?2 IN ('', game)", name, wanted));
  if (found.empty())
    throw Error("there is no {}pilot named {}", wanted.empty() ? "" : wanted + " ",
                in_quotes(name));
  if (found.size() > 1)
    throw Error("{} plays several games; say which with --game", in_quotes(name));
  return found.front();
}

std::vector<Entry> Entries::active(const GameInfo& game) {
  return read_entries(database_.query(
      "SELECT * FROM entries WHERE game = ? AND NOT withdrawn ORDER BY id", game.name));
}

std::vector<Entry> Entries::controlled_by(const Account& account) {
  return read_entries(database_.query(
      "SELECT * FROM entries WHERE owner = ? OR (? AND owner >= 0) ORDER BY game, name", account.id,
      account.is_host()));
}

std::string Entries::file(Id version) {
  return *database_.text("SELECT file FROM versions WHERE id = ?", version);
}

PilotFile Entries::pilot(Id version) {
  try {
    return decode_pilot(file(version));
  } catch (const Error&) {
    damaged_.insert(version);
    throw std::runtime_error(fmt::format(
        "its file of the pilot {} is damaged; submitting the pilot again repairs it",
        *database_.text("SELECT name FROM pilots p JOIN versions v ON p.id = pilot WHERE v.id = ?",
                        version)));
  }
}

Contender Entries::contender(const std::string& game, const std::string& hash) {
  auto row = database_.query(
      "SELECT name, v.id FROM versions v JOIN pilots p ON p.id = pilot WHERE hash = ? ORDER BY "
      "game != ?, v.id LIMIT 1",
      hash, game);
  if (!row.executeStep()) throw Error("one of the pilots has been deleted");
  return {row.getColumn(0).getString(),
          std::make_shared<Pilot>(pilot(row.getColumn(1).getInt64()).pilot)};
}

Contender Entries::contender(const Entry& entry) {
  return {entry.name, std::make_shared<Pilot>(pilot(entry.version).pilot)};
}

}  // namespace arena
