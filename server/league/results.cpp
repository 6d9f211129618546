#include "server/league/results.hpp"

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/games/catalogue.hpp"
#include "common/net/secrets.hpp"
#include "proto/store.pb.h"
#include "server/league/table.hpp"

namespace arena {

static_assert(2 * limits::kSeedsPerSeries <= kMatchesPerSeriesId);

Tally PlayedSeries::tally() const {
  const int rotations = series.rotations(2);
  Tally tally;
  for (int seed = 0; seed < std::ssize(series.seeds); ++seed) {
    double points = 0;
    for (int rotation = 0; rotation < rotations; ++rotation)
      points += result.points(seed * rotations + rotation, 0);
    tally.add_seed(points, rotations);
  }
  return tally;
}

Series fresh_series(const GameInfo& game, int seeds) {
  Series series{&game};
  while (std::ssize(series.seeds) < seeds)
    series.seeds.push_back(std::stoull(net::new_token().substr(0, 16), nullptr, 16));
  return series;
}

PlayedSeries play_pair(const Series& series, const std::array<Contender, 2>& pair, bool record) {
  return {series,
          {content_hash(*pair[0].pilot), content_hash(*pair[1].pilot)},
          play_series(series, pilots_of(pair)),
          record ? record_match(series, pair, 0) : "",
          series.game->rules_version};
}

std::optional<Id> Results::store(const PlayedSeries& played, const std::string& kind) {
  for (const std::string& hash : played.hashes) {
    if (!database_.number("SELECT 1 FROM versions WHERE hash = ?", hash)) return std::nullopt;
  }
  proto::StoredSeries details;
  details.mutable_seeds()->Add(played.series.seeds.begin(), played.series.seeds.end());
  for (const auto& match : played.result.scores)
    details.mutable_scores()->Add(match.begin(), match.end());
  details.set_state_hash(played.result.state_hash);
  const Tally tally = played.tally();
  const Id match =
      kMatchesPerSeriesId *
      database_.insert("INSERT INTO series VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
                       played.series.game->name, played.rules_version, kind, played.hashes[0],
                       played.hashes[1], tally.seeds, tally.matches, tally.points, tally.squares,
                       Blob{details.SerializeAsString()});
  if (!played.recording.empty()) keep_recording(match, played.recording);
  return match;
}

std::optional<Id> Results::store_challenge(const PlayedSeries& played, OwnerId challenger) {
  const std::optional<Id> match = store(played, kChallenge);
  if (!match) return match;
  database_.run("UPDATE series SET challenger = ? WHERE id = ?", challenger,
                *match / kMatchesPerSeriesId);
  database_.run(
      "DELETE FROM series WHERE id IN "
      "(SELECT id FROM series WHERE challenger = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
      challenger, limits::kKeptChallenges);
  return match;
}

void Results::keep_recording(Id match, const std::string& file) {
  if (!database_.has_room(file.size())) return;
  database_.run("INSERT OR IGNORE INTO recordings SELECT id, ?, ? FROM series WHERE id = ?",
                match % kMatchesPerSeriesId, Blob{file}, match / kMatchesPerSeriesId);
  database_.run(
      "DELETE FROM recordings WHERE rowid <= (SELECT max(id) FROM "
      "  (SELECT id, count(*) OVER newer AS kept, sum(bytes) OVER newer AS kept_bytes "
      "   FROM (SELECT rowid AS id, length(file) AS bytes FROM recordings LIMIT -1) "
      "   WINDOW newer AS (ORDER BY id DESC)) "
      "WHERE kept > ? OR kept_bytes > ?)",
      limits::kKeptRecordings, most_recording_bytes_);
}

void Results::forget_recordings(const Entry& entry) {
  database_.run(
      "DELETE FROM recordings WHERE series IN (SELECT s.id FROM series s JOIN versions ON hash IN "
      "(first, second) "
      "WHERE pilot = ? AND rules = ?)",
      entry.id, find_game(entry.game).rules_version);
}

PlayedSeries Results::load(Id match) {
  auto row = database_.query(
      "SELECT game, first, second, details, rules FROM series WHERE id = ? AND matches > ?",
      match / kMatchesPerSeriesId, match % kMatchesPerSeriesId);
  proto::StoredSeries details;
  if (match < 0 || !row.executeStep() || !details.ParseFromString(row.getColumn(3).getString())) {
    throw Error("there is no match {}", match);
  }
  PlayedSeries played{{&find_game(row.getColumn(0).getString()),
                       "",
                       {details.seeds().begin(), details.seeds().end()}},
                      {row.getColumn(1).getString(), row.getColumn(2).getString()},
                      {{}, details.state_hash()},
                      "",
                      row.getColumn(4).getInt()};
  for (int i = 0; i + 1 < details.scores_size(); i += 2)
    played.result.scores.push_back({details.scores(i), details.scores(i + 1)});
  return played;
}

std::optional<std::string> Results::kept_recording(Id match) {
  return database_.text("SELECT file FROM recordings WHERE series = ? AND number = ?",
                        match / kMatchesPerSeriesId, match % kMatchesPerSeriesId);
}

std::optional<Id> Results::latest_match(const GameInfo& game, const std::string& one,
                                        const std::string& other) {
  return database_.number(
      "SELECT max(id) * ?1 FROM series WHERE +game = ?2 AND rules = ?3 AND "
      "((first = ?4 AND second = ?5) OR (first = ?5 AND second = ?4))",
      kMatchesPerSeriesId, game.name, game.rules_version, one, other);
}

void Results::for_each_tally(
    const GameInfo& game,
    const std::function<void(const std::string&, const std::string&, const Tally&)>& visit) {
  auto row = database_.query(
      "SELECT first, second, seeds, matches, points, squares FROM series "
      "WHERE game = ? AND rules = ? AND kind != ?",
      game.name, game.rules_version, kChallenge);
  while (row.executeStep()) {
    const auto number = [&](int column) { return row.getColumn(column).getDouble(); };
    visit(row.getColumn(0).getString(), row.getColumn(1).getString(),
          {number(2), number(3), number(4), number(5)});
  }
}

proto::Table Results::list(const GameInfo& game, const std::string& hash) {
  // Each of the two has an index of its own.
  const char* chosen =
      hash.empty() ? "game = ?2 AND ?3 = ''" : "+game = ?2 AND (first = ?3 OR second = ?3)";
  const auto name_of = [](const char* side) {
    return fmt::format(
        "(SELECT name FROM versions v CROSS JOIN pilots p ON p.id = pilot WHERE hash = {} "
        "ORDER BY p.game != ?2, v.id LIMIT 1)",
        side);
  };
  const std::string sql = fmt::format(
      "SELECT id * ?1 AS first_match, id * ?1 + matches - 1 AS last_match, kind, {} AS name, "
      "{} AS opponent, points, matches FROM series WHERE id IN "
      "(SELECT id FROM series WHERE {} ORDER BY id DESC LIMIT 100) ORDER BY id DESC",
      name_of("first"), name_of("second"), chosen);
  return table_of(database_.query(sql.c_str(), kMatchesPerSeriesId, game.name, hash));
}

}  // namespace arena
