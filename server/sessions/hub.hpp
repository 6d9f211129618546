// All sessions, and the feeds that they watch. It runs on the loop, but has no socket or clock of
// its own: links, news and the time are handed to it.
#pragma once

#include <unordered_map>

#include <deque>
#include "server/league/league.hpp"
#include "server/sessions/gate.hpp"
#include "server/sessions/session.hpp"

namespace arena {

class Hub {
 public:
  // Hands a task from another thread to the loop.
  using Post = std::function<void(std::function<void()>)>;
  using Sessions = std::unordered_map<SessionId, std::unique_ptr<Session>>;

  // Call before the arenas start to step.
  Hub(Arenas& arenas, League& league, const Accounts& accounts, Metrics& metrics, Post post,
      net::Clock::time_point now);

  void admit(std::shared_ptr<net::Link> link);
  void deliver(Dispatch dispatch);
  // Call several times a second.
  void keep_time(net::Clock::time_point now);
  void close_all(const std::string& reason);
  bool empty() const { return sessions_.empty(); }

  // The rest is for sessions.
  void remove(SessionId id);
  // Replies from any thread, if the session is still there.
  Respond responder(Asker asker);
  // Throws if there is none. An empty name stands for the first arena.
  int find_arena(const std::string& name) const;
  proto::ArenaList arena_list() const;
  Feed& feed(int arena) { return feeds_[arena]; }
  Arenas& arenas() { return arenas_; }
  League& league() { return league_; }
  const Accounts& accounts() const { return accounts_; }
  Gate& gate() { return gate_; }
  const Sessions& sessions() const { return sessions_; }
  Metrics& metrics() { return metrics_; }
  net::Clock::time_point now() const { return now_; }

 private:
  void show_scenes();
  void take_census();
  void reply(SessionId id, proto::Reply reply);
  void announce_arenas();

  Arenas& arenas_;
  League& league_;
  const Accounts& accounts_;
  int accounts_revision_ = 0;
  Gate gate_{accounts_};
  Metrics& metrics_;
  Post post_;
  net::Clock::time_point now_;
  std::deque<Feed> feeds_;
  std::vector<int> audiences_;  // by arena, as of the last census
  net::Clock::time_point last_upkeep_;
  std::string announced_list_;
  SessionId last_id_ = 0;
  Sessions sessions_;
};

}  // namespace arena
