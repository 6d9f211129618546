#include "server/league/ladder.hpp"

#include <cmath>
#include <unordered_map>

#include "server/league/table.hpp"

namespace arena {
namespace {

constexpr double kAnchorRating = 1000;
constexpr double kPriorDraws = 1;
constexpr double kSettledMargin = 28;
// A pilot that wins or loses nearly everything never settles, so there is an end to trying.
constexpr double kMostMatches = 4096;
constexpr double kMostStockMatches = 256;  // they get more as others' opponents
constexpr double kMatchesPerOpponent = 64;
constexpr double kSlowWeights = 20'000;
constexpr std::size_t kHeadToHeadPilots = 200;

double tenths(double value) {
  return std::round(value * 10) / 10;
}

}  // namespace

void Ladder::add(const std::string& first, const std::string& second, const Tally& tally) {
  if (first != second)
    tallies_[std::minmax(first, second)].add(first < second ? tally : tally.reversed());
}

void Ladder::set_entries(std::vector<Entry> entries) {
  entries_ = std::move(entries);
}

void Ladder::refit() {
  std::unordered_map<std::string_view, int> players;
  const auto player = [&](const std::string& hash) {
    return players.try_emplace(hash, static_cast<int>(players.size())).first->second;
  };
  std::vector<Rivalry> pairings;
  pairings.reserve(tallies_.size());
  for (const auto& [pair, tally] : tallies_)
    pairings.push_back({player(pair.first), player(pair.second), tally});
  if (entries_.empty()) return;
  // Stock pilots are entered first, so the oldest entry is one of them.
  const int anchor = player(std::ranges::min_element(entries_, {}, &Entry::id)->hash);
  for (const Entry& entry : entries_) player(entry.hash);
  const std::vector<Rating> fitted =
      fit_ratings(static_cast<int>(players.size()), pairings, kPriorDraws);
  const double shift = kAnchorRating - fitted[anchor].value;
  ratings_.clear();
  for (const Entry& entry : entries_) {
    const Rating& rating = fitted[player(entry.hash)];
    ratings_[entry.hash] = {rating.value + shift, rating.low + shift, rating.high + shift,
                            rating.matches};
  }
  // A pilot that has yet to play has only the prior to go by, and comes last.
  std::ranges::sort(entries_, {}, [this](const Entry& entry) {
    const Rating its = rating(entry);
    return std::tuple(its.matches == 0, -its.value, entry.id);
  });
}

Rating Ladder::rating(const Entry& entry) const {
  return ratings_.at(entry.hash);
}

bool Ladder::settled(const Entry& entry) const {
  const Rating its = rating(entry);
  return ratings_.size() < 2 || its.margin() <= kSettledMargin ||
         its.matches >= (entry.owner == kStockOwner ? kMostStockMatches : kMostMatches);
}

std::vector<Ladder::Need> Ladder::needs() const {
  std::vector<Need> needs;
  for (const Entry& entry : entries_) {
    if (settled(entry)) continue;
    const auto known = std::ranges::find(needs, entry.owner, &Need::owner);
    if (known == needs.end()) {
      needs.push_back({entry.owner, &entry});
    } else if (rating(entry).margin() > rating(*known->entry).margin()) {
      known->entry = &entry;
    }
  }
  return needs;
}

// An even match tells most. Opponents that it has met often, or that are slow to run, count for
// less.
const Entry& Ladder::best_opponent(const Entry& entry) const {
  const auto worth = [&, own = rating(entry).value](const Entry& other) {
    if (other.hash == entry.hash) return -1.0;
    const double chance = win_chance(own - rating(other).value);
    const double met = between(entry.hash, other.hash).value_or(Tally()).matches;
    return chance * (1 - chance) * (settled(other) ? 1 : 1.5) / (1 + met / kMatchesPerOpponent) /
           (1 + other.weights / kSlowWeights);
  };
  return *std::ranges::max_element(entries_, {}, worth);
}

std::optional<Tally> Ladder::between(const std::string& first, const std::string& second) const {
  const auto found = tallies_.find(std::minmax(first, second));
  if (found == tallies_.end()) return std::nullopt;
  return first < second ? found->second : found->second.reversed();
}

proto::Table Ladder::standings() const {
  proto::Table table =
      new_table({"rank", "name", "owner", "rating", "low", "high", "matches", "version", "hash"});
  for (int rank = 1; const Entry& entry : entries_) {
    const Rating its = rating(entry);
    add_row(table, rank++, entry.name, entry.owner_name, tenths(its.value), tenths(its.low),
            tenths(its.high), its.matches, entry.number, entry.hash);
  }
  return table;
}

proto::Table Ladder::head_to_head() const {
  proto::Table table = new_table({"name", "opponent", "points", "matches", "share"});
  const auto top = std::span(entries_).first(std::min(entries_.size(), kHeadToHeadPilots));
  for (const Entry& entry : top) {
    for (const Entry& other : top) {
      if (const auto tally = between(entry.hash, other.hash)) {
        add_row(table, entry.name, other.name, tally->points, tally->matches,
                std::round(1000 * tally->points / tally->matches) / 1000);
      }
    }
  }
  return table;
}

}  // namespace arena
