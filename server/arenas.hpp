// All live arenas, and the one door between them and the sessions: commands go in through a
// bounded queue, and each step hands out what there is to tell.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "common/net/link.hpp"
#include "proto/session.pb.h"
#include "server/live_arena.hpp"

namespace arena {

using SessionId = std::uint32_t;

struct ArenaCommand {
  int arena = 0;
  SessionId session = 0;
  std::uint32_t request = 0;
  std::function<void(LiveArena&, proto::Reply&)> run;  // throws to refuse
};

// One arena's news.
struct Bulletin {
  std::shared_ptr<const Stage> stage;
  Scene scene;
  std::map<int, net::Bytes> inspections;  // by ship
};

struct Dispatch {
  std::vector<Bulletin> bulletins;  // by arena
  std::vector<std::pair<SessionId, proto::Reply>> replies;
};

class Arenas {
 public:
  using Followed = std::set<std::pair<int, int>>;  // arena and ship

  explicit Arenas(const std::vector<ArenaSettings>& settings);

  // These two may be called from any thread. The first throws if the queue is full.
  void submit(ArenaCommand command);
  void set_followed(Followed followed);

  // Applies the queued commands and runs every arena for one scene. Rounds beyond the first, and
  // inspections, go on only while there is `time_left`.
  Dispatch step(std::int64_t time_ms, const std::function<bool()>& time_left);
  // The arenas as they are, with no tick run.
  Dispatch describe(std::int64_t time_ms);

 private:
  std::vector<std::pair<SessionId, proto::Reply>> run_commands();
  void run_rounds(const std::function<bool()>& time_left);
  void add_inspections(Dispatch& dispatch, const std::function<bool()>& time_left);

  std::vector<std::unique_ptr<LiveArena>> arenas_;
  std::int64_t steps_ = 0;
  std::pair<int, int> last_inspected_;

  std::mutex mutex_;
  std::vector<ArenaCommand> commands_;
  Followed followed_;
};

}  // namespace arena
