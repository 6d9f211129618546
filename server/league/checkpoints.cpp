#include "server/league/checkpoints.hpp"

#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "proto/store.pb.h"

namespace arena {
namespace {

constexpr int kSettingsKept = 4;

std::int64_t checksum(const std::string& bytes) {
  Hasher hasher;
  hasher.add_all(bytes);
  return static_cast<std::int64_t>(hasher.value());
}

}  // namespace

void store_checkpoint(Database& database, const Checkpoint& checkpoint) {
  SQLite::Transaction transaction = database.begin();
  database.run("DELETE FROM checkpoints WHERE arena = ? AND signature = ?", checkpoint.arena,
               checkpoint.signature);
  for (int number = 0; const std::string& part : checkpoint.parts) {
    database.run("INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?)", checkpoint.arena,
                 checkpoint.signature, number++, checksum(part), Blob{part});
  }
  database.run(
      "DELETE FROM checkpoints WHERE arena = ?1 AND signature NOT IN "
      "(SELECT signature FROM checkpoints WHERE arena = ?1 AND part = 0 ORDER BY rowid DESC LIMIT "
      "?2)",
      checkpoint.arena, kSettingsKept);
  transaction.commit();
}

void drop_old_checkpoints_with(Database& database, OwnerId owner) {
  std::vector<std::pair<std::string, std::string>> tainted;
  auto row = database.query(
      "SELECT arena, signature, bytes FROM checkpoints c WHERE part = 0 AND "
      "rowid < (SELECT max(rowid) FROM checkpoints WHERE arena = c.arena AND part = 0)");
  while (row.executeStep()) {
    proto::Checkpoint saved;
    saved.ParseFromString(row.getColumn(2).getString());
    if (std::ranges::count(saved.guests(), owner, &proto::Checkpoint::Guest::owner) == 0) continue;
    tainted.emplace_back(row.getColumn(0).getString(), row.getColumn(1).getString());
  }
  for (const auto& [arena, signature] : tainted) {
    database.run("DELETE FROM checkpoints WHERE arena = ? AND signature = ?", arena, signature);
  }
}

std::optional<Checkpoint> load_checkpoint(Database& database, const std::string& arena,
                                          const std::string& signature) {
  Checkpoint checkpoint{arena, signature};
  auto row = database.query(
      "SELECT bytes, checksum FROM checkpoints WHERE arena = ? AND signature = ? ORDER BY part",
      arena, signature);
  while (row.executeStep()) {
    if (checksum(checkpoint.parts.emplace_back(row.getColumn(0).getString())) !=
        row.getColumn(1).getInt64()) {
      throw Error("it is damaged");
    }
  }
  if (checkpoint.parts.empty()) return std::nullopt;
  return checkpoint;
}

}  // namespace arena
