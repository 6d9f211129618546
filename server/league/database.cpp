#include "server/league/database.hpp"

#include <array>

#include "common/core/error.hpp"

namespace arena {
namespace {

// Entry i takes the schema from version i to i + 1. Released entries never change.
constexpr std::array kMigrations{R"sql(
CREATE TABLE settings (key TEXT PRIMARY KEY, value BLOB NOT NULL);

-- A revoked entrant has no token.
CREATE TABLE entrants (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  token_digest TEXT UNIQUE);

-- The owner is an entrant, 0 for the host or -1 for a stock pilot.
CREATE TABLE pilots (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  owner INTEGER NOT NULL,
  game TEXT NOT NULL,
  name TEXT NOT NULL COLLATE NOCASE,
  withdrawn INTEGER NOT NULL DEFAULT 0,
  published INTEGER NOT NULL DEFAULT 0,
  UNIQUE (name, game));
CREATE INDEX pilots_by_owner ON pilots (owner);

CREATE TABLE versions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  pilot INTEGER NOT NULL REFERENCES pilots ON DELETE CASCADE,
  number INTEGER NOT NULL,
  hash TEXT NOT NULL,
  weights INTEGER NOT NULL,
  file BLOB NOT NULL,
  UNIQUE (pilot, number));
CREATE INDEX versions_by_hash ON versions (hash);

-- Each pilot with its latest version.
CREATE VIEW entries AS
SELECT p.id, p.owner, p.game, p.name, p.withdrawn, p.published,
       CASE p.owner WHEN 0 THEN 'host' WHEN -1 THEN 'stock' ELSE e.name END AS owner_name,
       v.id AS version, v.number, v.hash, v.weights
FROM pilots p LEFT JOIN entrants e ON e.id = p.owner
JOIN versions v ON v.pilot = p.id AND v.number = (SELECT max(number) FROM versions WHERE pilot = p.id);

CREATE TABLE events (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  kind TEXT NOT NULL,
  game TEXT NOT NULL,
  deadline INTEGER,
  max_weights INTEGER,
  finished INTEGER NOT NULL DEFAULT 0);

-- Before a contest closes, only the first three columns are set.
CREATE TABLE placings (
  event INTEGER NOT NULL REFERENCES events,
  owner INTEGER,
  version INTEGER REFERENCES versions ON DELETE SET NULL,
  place INTEGER,
  points REAL,
  matches INTEGER,
  flag TEXT);
CREATE INDEX placings_by_event ON placings (event);

-- Results belong to content hashes. The tally is from the first pilot's side.
CREATE TABLE series (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  game TEXT NOT NULL,
  rules INTEGER NOT NULL,
  kind TEXT NOT NULL,
  first TEXT NOT NULL,
  second TEXT NOT NULL,
  seeds INTEGER NOT NULL,
  matches INTEGER NOT NULL,
  points REAL NOT NULL,
  squares REAL NOT NULL,
  details BLOB NOT NULL);
CREATE INDEX series_by_first ON series (first, second);
CREATE INDEX series_by_second ON series (second);

CREATE TABLE recordings (
  series INTEGER NOT NULL REFERENCES series ON DELETE CASCADE,
  number INTEGER NOT NULL,
  file BLOB NOT NULL,
  UNIQUE (series, number));

CREATE TABLE checkpoints (
  arena TEXT NOT NULL COLLATE NOCASE,
  signature TEXT NOT NULL,
  part INTEGER NOT NULL,
  checksum INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  UNIQUE (arena, signature, part));
)sql",
                                 R"sql(
-- A live arena under one set of settings. Its last whole checkpoint is the pieces of `generation`.
CREATE TABLE shelves (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  arena TEXT NOT NULL COLLATE NOCASE,
  signature TEXT NOT NULL,
  opened INTEGER NOT NULL DEFAULT 0,
  generation INTEGER NOT NULL DEFAULT 0,
  UNIQUE (arena, signature));

CREATE TABLE pieces (
  shelf INTEGER NOT NULL REFERENCES shelves ON DELETE CASCADE,
  generation INTEGER NOT NULL,
  number INTEGER NOT NULL,
  checksum INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  UNIQUE (shelf, generation, number));

INSERT INTO shelves (arena, signature, opened, generation)
SELECT arena, signature, max(rowid), 1 FROM checkpoints GROUP BY arena, signature;
INSERT INTO pieces
SELECT id, 1, part, checksum, bytes FROM checkpoints JOIN shelves USING (arena, signature);
DROP TABLE checkpoints;

ALTER TABLE series ADD COLUMN challenger INTEGER;
CREATE INDEX series_by_challenger ON series (challenger) WHERE challenger NOT NULL;
CREATE INDEX series_by_game ON series (game);

-- A contest that takes no more entries, whatever the clock says later.
ALTER TABLE events ADD COLUMN closed INTEGER NOT NULL DEFAULT 0;
)sql"};

}  // namespace

Database::Database(const std::filesystem::path& file) try
    : sqlite_(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE) {
  // The log files copy these permissions.
  using std::filesystem::perms;
  std::error_code failure;
  std::filesystem::permissions(file, perms::owner_read | perms::owner_write, failure);
  if (failure) throw SQLite::Exception(failure.message());
  const auto version = static_cast<std::size_t>(*number("PRAGMA user_version"));
  if (version > kMigrations.size()) {
    throw Error("{} has schema version {}, newer than this server's {}; upgrade it", file.string(),
                version, kMigrations.size());
  }
  if (const std::string verdict = *text("PRAGMA integrity_check(1)"); verdict != "ok")
    throw SQLite::Exception("it is damaged: " + verdict);
  sqlite_.exec(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; "
      "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 67108864");
  for (std::size_t next = version; next < kMigrations.size(); ++next) {
    SQLite::Transaction transaction = begin();
    sqlite_.exec(kMigrations[next]);
    sqlite_.exec(fmt::format("PRAGMA user_version = {}", next + 1));
    transaction.commit();
  }
} catch (const SQLite::Exception& error) {
  throw Error("can't use {}: {}", file.string(), error.what());
}

std::int64_t Database::bytes() {
  return *number("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
}

std::int64_t Database::room() {
  return static_cast<std::int64_t>(std::filesystem::space(sqlite_.getFilename()).available) +
         *number("SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size");
}

void Database::flush_log() {
  number("PRAGMA wal_checkpoint(TRUNCATE)");
}

}  // namespace arena
