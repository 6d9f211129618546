#include "server/league/ladders.hpp"

#include "common/games/catalogue.hpp"

namespace arena {
namespace {

constexpr int kSeedsPerSeries = kBatchShips / 2;  // one full batch for each rotation

}  // namespace

void Ladders::load() {
  for (const GameInfo& game : catalogue()) {
    Ladder& ladder = ladders_[&game] = {};
    results_.for_each_tally(game, [&](const auto&... result) { ladder.add(result...); });
    ladder.set_entries(entries_.active(game));
    refit(game);
  }
}

void Ladders::entries_changed(const GameInfo& game) {
  ladders_[&game].set_entries(entries_.active(game));
  refit(game);
  keep_going();
}

void Ladders::count(std::span<const PlayedSeries> played) {
  if (played.empty()) return;
  const GameInfo& game = *played.front().series.game;
  for (const PlayedSeries& each : played) {
    ladders_[&game].add(each.hashes[0], each.hashes[1], each.tally());
    metrics_.rated_matches.Increment(static_cast<double>(each.result.scores.size()));
  }
  refit(game);
}

void Ladders::refit(const GameInfo& game) {
  Ladder& ladder = ladders_[&game];
  ladder.refit();
  const auto unsettled = std::ranges::count_if(
      ladder.entries(), [&](const Entry& entry) { return !ladder.settled(entry); });
  metrics_.ladder_pilots.Add({{"game", game.name}})
      .Set(static_cast<double>(ladder.entries().size()));
  metrics_.ladder_unsettled.Add({{"game", game.name}}).Set(static_cast<double>(unsettled));
  auto table = std::make_shared<const proto::Table>(ladder.standings());
  const std::lock_guard lock(mutex_);
  standings_[&game] = std::move(table);
}

std::shared_ptr<const proto::Table> Ladders::standings(const GameInfo& game) const {
  const std::lock_guard lock(mutex_);
  return standings_.at(&game);
}

// Owners take turns by the time spent on them, so neither many pilots nor slow ones starve the
// others. Stock pilots wait for everyone.
void Ladders::keep_going() {
  if (playing_) return;
  struct Turn {
    std::tuple<bool, double, double> order;
    const GameInfo* game;
    const Entry* entry;
  };
  std::optional<Turn> next;
  std::map<OwnerId, double> waiting;
  double newcomers_start = served_.empty() ? 0 : HUGE_VAL;
  for (const auto& [owner, seconds] : served_) newcomers_start = std::min(newcomers_start, seconds);
  for (const auto& [game, ladder] : ladders_) {
    for (const auto [owner, entry] : ladder.needs()) {
      const bool stock = owner == kStockOwner;
      const double served =
          stock ? 0 : waiting[owner] = served_.contains(owner) ? served_[owner] : newcomers_start;
      const Turn turn{{stock, served, ladder.rating(*entry).matches}, game, entry};
      if (!next || turn.order < next->order) next = turn;
    }
  }
  served_ = std::move(waiting);
  if (!next) return;

  const std::array pair{entries_.contender(*next->entry),
                        entries_.contender(of(*next->game).best_opponent(*next->entry))};
  const Series series = fresh_series(*next->game, kSeedsPerSeries);
  playing_ = true;
  referees_.run(
      Referees::kLadder,
      [this, pair, series, owner = next->entry->owner] {
        const auto start = std::chrono::steady_clock::now();
        const PlayedSeries played = play_pair(series, pair, false);
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
        return [this, played, owner, spent] {
          if (served_.contains(owner)) served_[owner] += spent.count();
          if (results_.store(played, "ladder")) count({&played, 1});
          playing_ = false;
          keep_going();
        };
      },
      // The league's next round of upkeep tries again.
      [this](const std::string&) { playing_ = false; });
}

}  // namespace arena
