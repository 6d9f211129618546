// Submitted pilots: their names, owners and versions.
#pragma once

#include <set>

#include "common/contest/replay.hpp"
#include "server/accounts.hpp"
#include "server/league/database.hpp"

namespace arena {

// A pilot with its latest version.
struct Entry {
  Id id;
  OwnerId owner;
  std::string owner_name;
  std::string game;
  std::string name;
  bool withdrawn;
  bool published;
  Id version;
  int number;
  std::string hash;
  int weights;
};

class Entries {
 public:
  // Enters the stock pilots, or their new versions.
  explicit Entries(Database& database, std::int64_t most_bytes = limits::kStoredPilotBytes);

  // Sending the same pilot again changes nothing, so a retry is safe. It repairs a damaged file.
  Entry submit(OwnerId owner, const GameInfo& game, const std::string& name,
               const std::string& file);
  void withdraw(const Entry& entry);
  void publish(const Entry& entry, bool on);
  void rename(const Entry& entry, const std::string& name);
  // Within the caller's transaction. Results that nobody else's pilot shares go too.
  void remove_owner(OwnerId owner);

  // Throws unless the name is fit to show, and free or this owner's.
  void check_owner(OwnerId owner, const std::string& name);
  // `game` may be empty if only one game has a pilot of this name. Throws if there is none.
  Entry find(const std::string& name, const std::string& game);
  // Those on the game's ladder.
  std::vector<Entry> active(const GameInfo& game);
  // An entrant's own, or for the host everyone's.
  std::vector<Entry> controlled_by(const Account& account);

  std::string file(Id version);
  // Throws if the stored file is damaged, and remembers that.
  PilotFile pilot(Id version);
  bool is_damaged(const Entry& entry) const { return damaged_.contains(entry.version); }
  // Under the name of the first pilot of the game that had these weights.
  Contender contender(const std::string& game, const std::string& hash);
  Contender contender(const Entry& entry);

 private:
  void check_quota(OwnerId owner);
  void count_bytes();
  Entry store(OwnerId owner, const std::string& game, const std::string& name,
              const std::string& file, const Pilot& pilot);

  Database& database_;
  std::int64_t most_bytes_;
  std::int64_t entrants_bytes_ = 0;
  std::set<Id> damaged_;  // versions
};

}  // namespace arena
