// The matches that people ask for: challenges, tournaments, contests, recordings and checks, and
// what the show plays between them.
#pragma once

#include <set>

#include "server/league/clock_watch.hpp"
#include "server/league/events.hpp"
#include "server/league/ladders.hpp"
#include "server/live/show.hpp"

namespace arena {

using Respond = std::function<void(proto::Reply)>;

inline proto::Reply refusal(const std::string& reason) {
  proto::Reply reply;
  reply.set_refusal(reason);
  return reply;
}

inline proto::Reply reply_with(proto::Table table) {
  proto::Reply reply;
  *reply.mutable_table() = std::move(table);
  return reply;
}

std::int64_t seconds_since_1970();

// Each call either throws, or responds when the matches have been played and stored.
class Fixtures {
 public:
  Fixtures(Database& database, Entries& entries, Results& results, Events& events, Ladders& ladders,
           Referees& referees, Show& show)
      : database_(database),
        entries_(entries),
        results_(results),
        events_(events),
        ladders_(ladders),
        referees_(referees),
        show_(show) {}

  void challenge(const Account& account, const std::array<Entry, 2>& pair, int seeds,
                 const Respond& respond);
  void recording(const Account& account, Id match, const Respond& respond);
  void verify(const Account& account, Id match, const Respond& respond);
  void tournament(const Account& account, const Event& event, const std::vector<Entry>& entries,
                  int seeds, const Respond& respond);
  void close_contest(const Account& account, const Event& contest, const Respond& respond);

  void start_due_contests();
  void fill_show();

 private:
  void check_allowance(const Account& account) const;
  void queue_job(const Account& account, std::span<const Contender> pair, std::size_t seeds,
                 std::function<std::function<proto::Reply()>()> play, const Respond& respond);
  void run_event(const Account& account, const Event& event, std::vector<Competitor> field,
                 int seeds, const Respond& respond);
  std::array<Contender, 2> pair_of(const PlayedSeries& played);
  std::vector<Id> top_pairings();

  Database& database_;
  Entries& entries_;
  Results& results_;
  Events& events_;
  Ladders& ladders_;
  Referees& referees_;
  Show& show_;
  std::multiset<OwnerId> jobs_;
  std::set<std::string> running_events_;
  ClockWatch clock_{ClockWatch::lead_now()};
  bool filling_ = false;
  std::size_t fillers_shown_ = 0;
};

}  // namespace arena
