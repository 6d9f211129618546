#include "server/league/ladder.hpp"

#include <cmath>

#include "server/league/referees.hpp"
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
constexpr std::size_t kRefitShare = 500;  // the players and pairings that one result pays for
constexpr std::size_t kHeadToHeadPilots = 200;

double tenths(double value) {
  return std::round(value * 10) / 10;
}

}  // namespace

int Ladder::player(const std::string& hash) {
  const auto [found, added] = player_ids_.try_emplace(hash, static_cast<int>(players_.size()));
  if (added) players_.push_back({rate_against({}, kPriorDraws)});
  return found->second;
}

void Ladder::add(const std::string& first, const std::string& second, const Tally& tally) {
  if (first == second) return;
  const int one = player(first);
  const int other = player(second);
  if (!players_[one].rivals.contains(other)) ++pairings_;
  players_[one].rivals[other].add(tally);
  players_[other].rivals[one].add(tally.reversed());
  ++unfitted_results_;
}

void Ladder::put(const Entry& entry) {
  if (const auto old = rungs_.extract(entry.id);
      old && --players_[old.mapped().player].entries == 0)
    --active_players_;
  if (entry.withdrawn) return;
  const int its = player(entry.hash);
  rungs_[entry.id] = {entry, its};
  if (players_[its].entries++ == 0) ++active_players_;
}

void Ladder::refit() {
  std::vector<Rivalry> pairings;
  pairings.reserve(pairings_);
  for (int first = 0; first < std::ssize(players_); ++first) {
    for (const auto& [second, tally] : players_[first].rivals) {
      if (first < second) pairings.push_back({first, second, tally});
    }
  }
  const std::vector<Rating> fitted =
      fit_ratings(static_cast<int>(players_.size()), pairings, kPriorDraws);
  for (std::size_t index = 0; index < players_.size(); ++index)
    players_[index].rating = fitted[index];
  unfitted_results_ = 0;
}

void Ladder::adjust(const std::string& first, const std::string& second) {
  if (unfitted_results_ * kRefitShare >= players_.size() + pairings_) return refit();
  rate_alone(player(first));
  rate_alone(player(second));
}

void Ladder::rate_alone(int player) {
  std::vector<std::pair<double, Tally>> opponents;
  for (const auto& [rival, tally] : players_[player].rivals)
    opponents.emplace_back(players_[rival].rating.value, tally);
  players_[player].rating = rate_against(std::move(opponents), kPriorDraws);
}

Rating Ladder::rating(int player) const {
  // Stock pilots are entered first, so the oldest entry is one of them.
  const double shift = kAnchorRating - players_[rungs_.begin()->second.player].rating.value;
  const Rating& its = players_[player].rating;
  return {its.value + shift, its.low + shift, its.high + shift, its.matches};
}

bool Ladder::settled(const Entry& entry, int player) const {
  const Rating& its = players_[player].rating;
  return active_players_ < 2 || its.margin() <= kSettledMargin ||
         its.matches >= (entry.owner == kStockOwner ? kMostStockMatches : kMostMatches);
}

int Ladder::unsettled() const {
  return static_cast<int>(std::ranges::count_if(rungs_, [this](const auto& each) {
    return !settled(each.second.entry, each.second.player);
  }));
}

std::vector<const Entry*> Ladder::needs(const Eligible& eligible) const {
  std::map<OwnerId, const Rung*> neediest;
  for (const auto& [id, rung] : rungs_) {
    if (settled(rung.entry, rung.player) || !eligible(rung.entry)) continue;
    const Rung*& known = neediest[rung.entry.owner];
    if (!known || players_[rung.player].rating.margin() > players_[known->player].rating.margin())
      known = &rung;
  }
  std::vector<const Entry*> needs;
  needs.reserve(neediest.size());
  for (const auto& [owner, rung] : neediest) needs.push_back(&rung->entry);
  return needs;
}

// An even match tells most. Opponents that it has met often, or that are slow to run, count for
// less.
const Entry* Ladder::best_opponent(const Entry& entry, const Eligible& eligible) const {
  const Player& own = players_[player_ids_.at(entry.hash)];
  const Entry* best = nullptr;
  double best_worth = -1;
  for (const auto& [id, rung] : rungs_) {
    const Player& other = players_[rung.player];
    if (&other == &own || !eligible(rung.entry)) continue;
    const double chance = win_chance(own.rating.value - other.rating.value);
    const auto met = own.rivals.find(rung.player);
    const double worth =
        chance * (1 - chance) * (settled(rung.entry, rung.player) ? 1 : 1.5) /
        (1 + (met == own.rivals.end() ? 0 : met->second.matches) / kMatchesPerOpponent) /
        (1 + static_cast<double>(rung.entry.weights) / kSlowWeights);
    if (worth > best_worth) std::tie(best, best_worth) = std::pair(&rung.entry, worth);
  }
  return best;
}

// A pilot that has yet to play has only the prior to go by, and comes last.
std::vector<const Ladder::Rung*> Ladder::ranking() const {
  std::vector<const Rung*> ranking;
  ranking.reserve(rungs_.size());
  for (const auto& [id, rung] : rungs_) ranking.push_back(&rung);
  std::ranges::sort(ranking, {}, [this](const Rung* rung) {
    const Rating& its = players_[rung->player].rating;
    return std::tuple(its.matches == 0, -its.value, rung->entry.id);
  });
  return ranking;
}

std::vector<Entry> Ladder::entries(std::size_t most) const {
  std::vector<Entry> entries;
  for (const Rung* rung : ranking()) {
    if (entries.size() < most) entries.push_back(rung->entry);
  }
  return entries;
}

bool Ladder::has_entrants() const {
  return std::ranges::any_of(
      rungs_, [](const auto& each) { return each.second.entry.owner != kStockOwner; });
}

proto::Table Ladder::standings() const {
  proto::Table table =
      new_table({"rank", "name", "owner", "rating", "low", "high", "matches", "version", "hash"});
  for (int rank = 1; const Rung* rung : ranking()) {
    const Entry& entry = rung->entry;
    const Rating its = rating(rung->player);
    add_row(table, rank++, entry.name, entry.owner_name, tenths(its.value), tenths(its.low),
            tenths(its.high), its.matches, entry.number, entry.hash);
  }
  return table;
}

proto::Table Ladder::head_to_head() const {
  proto::Table table = new_table({"name", "opponent", "points", "matches", "share"});
  std::vector<const Rung*> top = ranking();
  top.resize(std::min(top.size(), kHeadToHeadPilots));
  for (const Rung* rung : top) {
    const std::map<int, Tally>& rivals = players_[rung->player].rivals;
    for (const Rung* other : top) {
      const auto met = rivals.find(other->player);
      if (met == rivals.end()) continue;
      const Tally& tally = met->second;
      add_row(table, rung->entry.name, other->entry.name, tally.points, tally.matches,
              std::round(1000 * tally.points / tally.matches) / 1000);
    }
  }
  return table;
}

}  // namespace arena
