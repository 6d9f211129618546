// Live arenas' shelves in the database. A checkpoint goes in piece by piece, each a short task in
// the office, so that other requests never wait for all of it.
#pragma once

#include <set>

#include "server/accounts.hpp"
#include "server/league/database.hpp"
#include "server/league/worker.hpp"
#include "server/live/shelf.hpp"
#include "server/metrics.hpp"

namespace arena {

class Shelves {
 public:
  Shelves(Database& database, Worker& office, Metrics& metrics)
      : database_(database), office_(office), metrics_(metrics) {}

  // Those of the arena's last few other settings are kept, so that a host who changes a setting and
  // changes it back has lost nothing. A `fresh` one is empty.
  std::shared_ptr<Shelf> open(const std::string& arena, const std::string& signature, bool fresh);
  // Drops the shelves that are not in use and hold their ships. The ones in use get rewritten.
  void forget_deleted_entrants();
  // Deletes a few pieces of checkpoints that newer ones have replaced. Call about once a second.
  void sweep();

 private:
  class Stored;

  bool holds_deleted_entrant(Id shelf);

  Database& database_;
  Worker& office_;
  Metrics& metrics_;
  std::set<Id> in_use_;
};

}  // namespace arena
