// Keeps every game's ladder going: a series at a time, where it is needed most, until all ratings
// have settled. Large pilots have a queue of their own, so that nobody waits behind them.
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
  void entry_changed(const Entry& entry);
  // For series that have been stored.
  void count(std::span<const PlayedSeries> played);
  // Starts the next series, unless they are under way or none is needed.
  void keep_going();
  // Brings `standings` and the metrics up to date.
  void publish();

  const Ladder& of(const GameInfo& game) const { return ladders_.at(&game); }
  // From any thread.
  std::shared_ptr<const proto::Table> standings(const GameInfo& game) const;

 private:
  struct Queue {
    Referees::Desk desk;
    bool playing = false;
    // The seconds of play spent on each owner who is waiting for more.
    std::map<OwnerId, double> served;
  };
  struct Turn {
    const GameInfo* game;
    const Entry* entry;
  };

  std::optional<Turn> next_turn(Queue& queue);
  void play_next(Queue& queue);

  Entries& entries_;
  Results& results_;
  Referees& referees_;
  Metrics& metrics_;
  std::map<const GameInfo*, Ladder> ladders_;
  std::set<const GameInfo*> unpublished_;
  Queue quick_{Referees::kLadder};
  Queue slow_{Referees::kSlowLadder};

  mutable std::mutex mutex_;
  std::map<const GameInfo*, std::shared_ptr<const proto::Table>> standings_;
};

}  // namespace arena
