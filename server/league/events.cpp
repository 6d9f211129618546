#include "server/league/events.hpp"

#include <numeric>

#include "common/games/catalogue.hpp"
#include "server/league/names.hpp"
#include "server/league/table.hpp"

namespace arena {
namespace {

constexpr int kUsualSeeds = 64;
constexpr int kFewestSeeds = 4;
constexpr int kSeedsInAll = 100'000;  // a large field gets fewer for each pairing
constexpr int kMostRecordedPairings = 256;

std::vector<Event> read_events(SQLite::Statement rows) {
  std::vector<Event> events;
  while (rows.executeStep()) {
    events.push_back({rows.getColumn("name").getString(), rows.getColumn("kind").getString(),
                      &find_game(rows.getColumn("game").getString()),
                      rows.getColumn("deadline").getInt64(), rows.getColumn("max_weights").getInt(),
                      rows.getColumn("finished").getInt() != 0, rows.getColumn("id").getInt64(),
                      rows.getColumn("closed").getInt() != 0});
  }
  return events;
}

}  // namespace

PlayedEvent play_event(const Event& event, std::span<const Competitor> field, int seeds,
                       const std::function<void()>& check_in) {
  const int size = static_cast<int>(field.size());
  const bool knock = event.kind == kKnockout;
  const int pairings = std::max(knock ? size - 1 : size * (size - 1) / 2, 1);
  if (seeds == 0) seeds = std::clamp(kSeedsInAll / pairings, kFewestSeeds, kUsualSeeds);
  // In a round robin all pairings get the same seeds, so that nobody has better luck.
  const auto new_series = [&] {
    Series series = fresh_series(*event.game, seeds);
    series.check_in = check_in;
    return series;
  };
  const Series common = new_series();
  PlayedEvent played;
  const Meet meet = [&](int first, int second) {
    const bool record = knock || played.series.size() < kMostRecordedPairings;
    const Tally tally =
        played.series
            .emplace_back(play_pair(knock ? new_series() : common,
                                    {field[first].contender, field[second].contender}, record))
            .tally();
    return Meeting{tally.points, static_cast<int>(tally.matches)};
  };
  played.placings = knock ? knockout(size, meet) : round_robin(size, meet);
  if (size < 2) return played;
  if (knock) {
    played.final = played.series.back().recording;
    return played;
  }
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int index) { return played.placings[index].place; });
  const auto [first, second] = std::minmax(order[0], order[1]);
  played.final =
      record_match(common, std::array{field[first].contender, field[second].contender}, 0);
  return played;
}

void Events::check_new_name(const std::string& name) {
  check_public_name("the event's name", name);
  if (database_.number("SELECT 1 FROM events WHERE name = ?", name)) {
    throw Error("there is an event named {} already", in_quotes(name));
  }
}

Id Events::add(const Event& event) {
  check_new_name(event.name);
  return database_.insert(
      "INSERT INTO events VALUES (NULL, ?, ?, ?, nullif(?, 0), nullif(?, 0), 0, 0)", event.name,
      event.kind, event.game->name, event.deadline, event.max_weights);
}

void Events::enter(const Event& contest, const Entry& entry, std::int64_t now) {
  if (contest.finished || contest.closed || now >= contest.deadline)
    throw Error("{} is closed: its deadline has passed", in_quotes(contest.name));
  if (contest.max_weights > 0 && entry.weights > contest.max_weights) {
    throw Error("{} has {} weights, and {} allows {}", in_quotes(entry.name), entry.weights,
                in_quotes(contest.name), contest.max_weights);
  }
  SQLite::Transaction transaction = database_.begin();
  database_.run("DELETE FROM placings WHERE event = ? AND owner = ?", contest.id, entry.owner);
  database_.run("INSERT INTO placings (event, owner, version) VALUES (?, ?, ?)", contest.id,
                entry.owner, entry.version);
  transaction.commit();
}

void Events::close_entries(const Event& contest, std::int64_t now) {
  database_.run("UPDATE events SET deadline = min(deadline, ?), closed = 1 WHERE id = ?", now,
                contest.id);
}

std::string Events::flag(const Competitor& competitor, std::span<const Competitor> field) {
  if (competitor.owner == kStockOwner) return "";
  if (database_.number(
          "SELECT 1 FROM versions JOIN pilots p ON p.id = pilot WHERE hash = ? AND owner = ?",
          competitor.hash, kStockOwner)) {
    return "stock";
  }
  // Also a copy of what another has submitted but didn't enter.
  const bool shared =
      database_
          .number(
              "SELECT 1 FROM versions JOIN pilots p ON p.id = pilot WHERE hash = ? AND owner != ?",
              competitor.hash, competitor.owner)
          .has_value();
  return shared || std::ranges::count(field, competitor.hash, &Competitor::hash) > 1 ? "identical"
                                                                                     : "";
}

void Events::finish(Event event, std::span<const Competitor> field,
                    std::span<const Placing> placings) {
  if (event.id == 0) event.id = add(event);
  database_.run("DELETE FROM placings WHERE event = ?", event.id);
  for (std::size_t i = 0; i < field.size(); ++i) {
    // An entrant may have been deleted while the matches ran.
    database_.run(
        "INSERT INTO placings VALUES (?1, (SELECT owner FROM pilots p JOIN versions v ON p.id = "
        "pilot WHERE v.id = ?2), "
        "(SELECT id FROM versions WHERE id = ?2), ?3, ?4, ?5, ?6)",
        event.id, field[i].version, placings[i].place, placings[i].points, placings[i].matches,
        flag(field[i], field));
  }
  if (event.kind == kContest) {
    database_.run(
        "INSERT INTO placings (event, owner, flag) SELECT ?1, id, 'no entry' FROM entrants e "
        "WHERE NOT EXISTS (SELECT 1 FROM placings WHERE event = ?1 AND owner = e.id)",
        event.id);
  }
  database_.run("UPDATE events SET finished = 1 WHERE id = ?", event.id);
}

// A place that was won stays, without a name, so that the others' places still make sense.
void Events::remove_owner(OwnerId owner) {
  database_.run("DELETE FROM placings WHERE owner = ? AND place IS NULL", owner);
  database_.run("UPDATE placings SET owner = NULL, flag = '' WHERE owner = ?", owner);
}

Event Events::find(const std::string& name) {
  const std::vector<Event> found =
      read_events(database_.query("SELECT * FROM events WHERE name = ?", name));
  if (found.empty())
    throw Error("there is no event named {}; `arena events` lists them", in_quotes(name));
  return found.front();
}

std::vector<Event> Events::unfinished() {
  return read_events(database_.query("SELECT * FROM events WHERE NOT finished"));
}

std::vector<Competitor> Events::field(const Event& contest) {
  std::vector<Competitor> field;
  auto row = database_.query(
      "SELECT p.owner, v.id, hash, name FROM placings JOIN versions v ON v.id = version JOIN "
      "pilots p ON p.id = pilot "
      "WHERE event = ? ORDER BY p.owner",
      contest.id);
  while (row.executeStep()) {
    const std::string hash = row.getColumn(2).getString();
    field.push_back(
        {row.getColumn(0).getInt64(),
         row.getColumn(1).getInt64(),
         hash,
         {row.getColumn(3).getString(), entries_.contender(contest.game->name, hash).pilot}});
  }
  return field;
}

proto::Table Events::list() {
  return table_of(database_.query(
      "SELECT name, kind, game, strftime('%Y-%m-%dT%H:%M:%SZ', deadline, "
      "'unixepoch') AS deadline, max_weights, "
      "CASE WHEN finished THEN 'finished' WHEN NOT closed AND deadline > unixepoch() THEN 'open' "
      "ELSE 'playing' END AS state, "
      "(SELECT count(version) FROM placings WHERE event = e.id) AS entries FROM "
      "events e ORDER BY id"));
}

// Flags, and who sent nothing, are between each entrant and the host.
proto::Table Events::results(const Event& event, const Account& account) {
  return table_of(database_.query(
      "WITH listed AS (SELECT owner, version, place, points, matches, flag FROM placings WHERE "
      "event = ?1 UNION ALL "
      "  SELECT id, NULL, NULL, NULL, NULL, 'no entry' FROM entrants e WHERE NOT ?2 AND "
      "  NOT EXISTS (SELECT 1 FROM placings WHERE event = ?1 AND owner = e.id)) "
      "SELECT place, CASE WHEN r.owner IS NULL THEN '(deleted)' WHEN r.owner = 0 THEN 'host' "
      "  WHEN r.owner = -1 THEN 'stock' ELSE e.name END AS entrant, "
      "p.name AS pilot, number AS version, points, matches, weights, iif(?3 OR r.owner = ?4, flag, "
      "NULL) AS flag, hash "
      "FROM listed r LEFT JOIN entrants e ON e.id = r.owner LEFT JOIN versions v ON v.id = "
      "r.version "
      "LEFT JOIN pilots p ON p.id = v.pilot WHERE place NOT NULL OR ?3 OR r.owner = ?4 "
      "ORDER BY place IS NULL, place, points DESC, entrant",
      event.id, event.finished, account.is_host(), account.id));
}

}  // namespace arena
