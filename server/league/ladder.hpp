// One game's ratings, and which series would sharpen them most. It only computes.
#pragma once

#include <map>

#include "common/contest/ratings.hpp"
#include "server/league/entries.hpp"

namespace arena {

class Ladder {
 public:
  struct Need {
    OwnerId owner;
    const Entry* entry;
  };

  // Results by content hash, those of withdrawn pilots included: they still tell of their rivals.
  void add(const std::string& first, const std::string& second, const Tally& tally);
  void set_entries(std::vector<Entry> entries);
  // Call after those two, before any of the rest.
  void refit();

  // For each owner who has one, the pilot whose rating is least certain and not yet settled.
  std::vector<Need> needs() const;
  const Entry& best_opponent(const Entry& entry) const;

  // Best first.
  const std::vector<Entry>& entries() const { return entries_; }
  Rating rating(const Entry& entry) const;
  bool settled(const Entry& entry) const;
  proto::Table standings() const;
  proto::Table head_to_head() const;

 private:
  std::optional<Tally> between(const std::string& first, const std::string& second) const;

  std::map<std::pair<std::string, std::string>, Tally> tallies_;  // the lower hash first
  std::vector<Entry> entries_;
  std::map<std::string, Rating> ratings_;
};

}  // namespace arena
