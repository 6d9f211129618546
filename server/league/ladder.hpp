// One game's ratings, and which series would sharpen them most. It only computes.
#pragma once

#include <functional>
#include <map>
#include <unordered_map>

#include "common/contest/ratings.hpp"
#include "server/league/entries.hpp"

namespace arena {

class Ladder {
 public:
  using Eligible = std::function<bool(const Entry&)>;

  // Results by content hash, those of withdrawn pilots included: they still tell of their rivals.
  void add(const std::string& first, const std::string& second, const Tally& tally);
  // Takes a pilot's new state, which may be that it is withdrawn.
  void put(const Entry& entry);

  // Fits all ratings to all results.
  void refit();
  // After `add`. Moves only these two, until enough has come in to be worth a refit, so that the
  // cost of a result doesn't grow with the ladder.
  void adjust(const std::string& first, const std::string& second);
  // Whether the ratings are those that `refit` would give.
  bool fitted() const { return unfitted_results_ == 0; }

  // For each owner who has one, the pilot whose rating is least certain and not yet settled.
  std::vector<const Entry*> needs(const Eligible& eligible) const;
  // Null if there is none.
  const Entry* best_opponent(const Entry& entry, const Eligible& eligible) const;

  // Best first.
  std::vector<Entry> entries(std::size_t most = SIZE_MAX) const;
  bool has_entrants() const;
  Rating rating(const Entry& entry) const { return rating(player_ids_.at(entry.hash)); }
  bool settled(const Entry& entry) const { return settled(entry, player_ids_.at(entry.hash)); }
  int unsettled() const;
  proto::Table standings() const;
  proto::Table head_to_head() const;

 private:
  // One for each content hash.
  struct Player {
    Rating rating;
    std::map<int, Tally> rivals;
    int entries = 0;
  };
  struct Rung {
    Entry entry;
    int player;
  };

  int player(const std::string& hash);
  void rate_alone(int player);
  Rating rating(int player) const;
  bool settled(const Entry& entry, int player) const;
  std::vector<const Rung*> ranking() const;

  std::vector<Player> players_;
  std::unordered_map<std::string, int> player_ids_;
  std::map<Id, Rung> rungs_;
  int active_players_ = 0;
  std::size_t pairings_ = 0;
  std::size_t unfitted_results_ = 0;
};

}  // namespace arena
