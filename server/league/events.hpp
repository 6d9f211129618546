// Tournaments and contests, as they are stored. A finished one never changes.
#pragma once

#include "common/contest/tournament.hpp"
#include "server/league/results.hpp"

namespace arena {

inline constexpr const char* kContest = "contest";
inline constexpr const char* kRoundRobin = "round-robin";
inline constexpr const char* kKnockout = "knockout";

struct Event {
  std::string name;
  std::string kind;
  const GameInfo* game = nullptr;
  std::int64_t deadline = 0;  // seconds since 1970; these two are for contests
  int max_weights = 0;
  bool finished = false;
  Id id = 0;
  bool closed = false;  // to entries, for good
};

struct Competitor {
  OwnerId owner;
  Id version;
  std::string hash;
  Contender contender;
};

struct PlayedEvent {
  std::vector<Placing> placings;  // by competitor
  std::vector<PlayedSeries> series;
  std::string final;  // a recording
};

// Runs on any thread. The field comes strongest first. `seeds` is 0 for as many as suit its size.
PlayedEvent play_event(const Event& event, std::span<const Competitor> field, int seeds,
                       const std::function<void()>& check_in);

class Events {
 public:
  Events(Database& database, Entries& entries) : database_(database), entries_(entries) {}

  void check_new_name(const std::string& name);
  Id add(const Event& event);
  // The entrant's entry becomes the pilot's current version.
  void enter(const Event& contest, const Entry& entry, std::int64_t now);
  void close_entries(const Event& contest, std::int64_t now);
  // Within the caller's transaction.
  void finish(Event event, std::span<const Competitor> field, std::span<const Placing> placings);
  void remove_owner(OwnerId owner);

  // Throws if there is none.
  Event find(const std::string& name);
  std::vector<Event> unfinished();
  std::vector<Competitor> field(const Event& contest);
  proto::Table list();
  // Of an open contest, the entries so far that `account` may know of.
  proto::Table results(const Event& event, const Account& account);

 private:
  std::string flag(const Competitor& competitor, std::span<const Competitor> field);

  Database& database_;
  Entries& entries_;
};

}  // namespace arena
