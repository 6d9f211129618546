#include "server/league/ladders.hpp"

#include "common/games/catalogue.hpp"

namespace arena {
namespace {

constexpr int kSeedsPerSeries = kBatchShips / 2;  // one full batch for each rotation
constexpr int kSeedsPerSlowSeries = 8;

bool is_large(const Entry& entry) {
  return entry.weights > kSlowWeights && entry.owner != kStockOwner;
}

}  // namespace

void Ladders::load() {
  for (const GameInfo& game : catalogue()) {
    Ladder& ladder = ladders_[&game] = {};
    results_.for_each_tally(game, [&](const auto&... result) { ladder.add(result...); });
    for (const Entry& entry : entries_.active(game)) ladder.put(entry);
    ladder.refit();
    unpublished_.insert(&game);
  }
  publish();
}

void Ladders::entry_changed(const Entry& entry) {
  const GameInfo& game = find_game(entry.game);
  ladders_[&game].put(entry);
  unpublished_.insert(&game);
  // What is stored stands, whatever keeps the next series from starting.
  attempt([this] { keep_going(); });
}

void Ladders::count(std::span<const PlayedSeries> played) {
  if (played.empty()) return;
  const GameInfo& game = *played.front().series.game;
  Ladder& ladder = ladders_[&game];
  for (const PlayedSeries& each : played) {
    ladder.add(each.hashes[0], each.hashes[1], each.tally());
    metrics_.rated_matches.Increment(static_cast<double>(each.result.scores.size()));
  }
  played.size() == 1 ? ladder.adjust(played[0].hashes[0], played[0].hashes[1]) : ladder.refit();
  unpublished_.insert(&game);
}

void Ladders::publish() {
  for (const GameInfo* game : std::exchange(unpublished_, {})) {
    auto table = std::make_shared<const proto::Table>(of(*game).standings());
    metrics_.ladder_pilots.Add({{"game", game->name}}).Set(table->rows_size());
    metrics_.ladder_unsettled.Add({{"game", game->name}}).Set(of(*game).unsettled());
    const std::lock_guard lock(mutex_);
    standings_[game].swap(table);
  }
}

std::shared_ptr<const proto::Table> Ladders::standings(const GameInfo& game) const {
  const std::lock_guard lock(mutex_);
  return standings_.at(&game);
}

void Ladders::keep_going() {
  play_next(quick_);
  // At rest, ratings are a function of the stored results alone.
  for (auto& [game, ladder] : ladders_) {
    if (quick_.playing || ladder.fitted()) continue;
    ladder.refit();
    unpublished_.insert(game);
    play_next(quick_);
  }
  play_next(slow_);
}

// Owners take turns by the time spent on them, so neither many pilots nor slow ones starve the
// others. Stock pilots wait for everyone.
std::optional<Ladders::Turn> Ladders::next_turn(Queue& queue) {
  const auto queued_here = [&](const Entry& entry) {
    return is_large(entry) == (&queue == &slow_) && !entries_.is_damaged(entry);
  };
  double newcomers_start = queue.served.empty() ? 0 : HUGE_VAL;
  for (const auto& [owner, seconds] : queue.served)
    newcomers_start = std::min(newcomers_start, seconds);
  std::optional<Turn> next;
  std::tuple<bool, double, double> next_order;
  std::map<OwnerId, double> waiting;
  for (const auto& [game, ladder] : ladders_) {
    for (const Entry* entry : ladder.needs(queued_here)) {
      const bool stock = entry->owner == kStockOwner;
      const auto known = queue.served.find(entry->owner);
      const double served = known == queue.served.end() ? newcomers_start : known->second;
      if (!stock) waiting[entry->owner] = served;
      const std::tuple order(stock, served, ladder.rating(*entry).matches);
      if (next && order >= next_order) continue;
      next = {game, entry};
      next_order = order;
    }
  }
  queue.served = std::move(waiting);
  return next;
}

void Ladders::play_next(Queue& queue) {
  const std::optional<Turn> turn = queue.playing ? std::nullopt : next_turn(queue);
  if (!turn) return;
  const bool slow = &queue == &slow_;
  const Entry* opponent = of(*turn->game).best_opponent(*turn->entry, [&](const Entry& other) {
    return (slow || !is_large(other)) && !entries_.is_damaged(other);
  });
  if (!opponent) return;
  const std::array pair{entries_.contender(*turn->entry), entries_.contender(*opponent)};
  Series series = fresh_series(*turn->game, slow ? kSeedsPerSlowSeries : kSeedsPerSeries);
  series.check_in = [this] { referees_.check_running(); };
  queue.playing = true;
  referees_.run(
      queue.desk, turn->entry->owner,
      [this, &queue, pair, series, owner = turn->entry->owner] {
        const auto start = std::chrono::steady_clock::now();
        const PlayedSeries played = play_pair(series, pair, false);
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
        return [this, &queue, played, owner, spent] {
          if (queue.served.contains(owner)) queue.served[owner] += spent.count();
          if (results_.store(played, "ladder")) count({&played, 1});
          queue.playing = false;
          attempt([this] { keep_going(); });
        };
      },
      // The league's next round of upkeep tries again.
      [&queue](const std::string&) { queue.playing = false; });
}

}  // namespace arena
