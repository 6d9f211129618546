// Keeps every game's ladder going: one series at a time, where it is needed most, until all
// ratings have settled.
#pragma once

#include "server/league/ladder.hpp"
#include "server/league/referees.hpp"
#include "server/league/results.hpp"
#include "server/metrics.hpp"

namespace arena {

class Ladders {
 public:
  Ladders(Entries& entries, Results& results, Referees& referees, Metrics& metrics)
      : entries_(entries), results_(results), referees_(referees), metrics_(metrics) {}

  // Reads all results from the database.
  void load();
  void entries_changed(const GameInfo& game);
  // For series that have been stored.
  void count(std::span<const PlayedSeries> played);
  // Starts the next series, unless one is under way or none is needed.
  void keep_going();

  const Ladder& of(const GameInfo& game) const { return ladders_.at(&game); }
  // From any thread.
  std::shared_ptr<const proto::Table> standings(const GameInfo& game) const;

 private:
  void refit(const GameInfo& game);

  Entries& entries_;
  Results& results_;
  Referees& referees_;
  Metrics& metrics_;
  std::map<const GameInfo*, Ladder> ladders_;
  bool playing_ = false;
  // The seconds of play spent on each owner who is waiting for more.
  std::map<OwnerId, double> served_;

  mutable std::mutex mutex_;
  std::map<const GameInfo*, std::shared_ptr<const proto::Table>> standings_;
};

}  // namespace arena
