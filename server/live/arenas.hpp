// All live arenas and the show, and the one door between them and the other threads: commands go
// in through a bounded queue, and each step hands out what there is to tell.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "server/live/checkpoint.hpp"
#include "server/live/guest_book.hpp"
#include "server/live/inspection.hpp"
#include "server/live/show.hpp"

namespace arena {

// Whom a reply is for.
struct Asker {
  SessionId session = 0;
  std::uint32_t request = 0;
};

struct ArenaCommand {
  int arena = 0;
  Asker asker;
  std::function<void(LiveArena&, proto::Reply&)> run;  // throws to refuse
};

// One arena's news.
struct Bulletin {
  std::shared_ptr<const Stage> stage;
  Scene scene;
  std::map<int, Inspection> inspections;  // by ship
};

struct Dispatch {
  std::vector<Bulletin> bulletins;  // by arena; the show is the last
  Replies replies;
};

class Arenas {
 public:
  using Followed = std::set<std::pair<int, int>>;  // arena and ship

  Arenas(const std::vector<ArenaSettings>& settings, const Vault& vault);

  // These five may be called from any thread. The first throws if the command can't be queued.
  void submit(ArenaCommand command);
  void for_all_guests(const std::function<void(Guests&)>& change);
  // So that none holds what the commands so far have removed.
  void renew_checkpoints();
  void set_followed(Followed followed);
  Show& show() { return show_; }

  // Applies the queued commands and runs every arena for one scene. Rounds beyond the first, and
  // inspections, go on only while there is `time_left`.
  Dispatch step(std::int64_t time_ms, const std::function<bool()>& time_left);
  // The arenas as they are, with no tick run.
  Dispatch describe(std::int64_t time_ms);
  // After the last step. Throws if one can't be saved.
  void save_all();

 private:
  struct Keeping {
    std::shared_ptr<Shelf> shelf;
    GuestBook guest_book;
    Checkpointer checkpointer;
  };

  Replies run_commands();
  void run_rounds(const std::function<bool()>& time_left);
  void add_inspections(Dispatch& dispatch, const std::function<bool()>& time_left);

  std::vector<std::unique_ptr<LiveArena>> arenas_;
  std::deque<Keeping> keeping_;  // by arena
  Show show_;
  std::int64_t steps_ = 0;
  std::pair<int, int> last_inspected_;

  std::mutex mutex_;
  std::vector<ArenaCommand> commands_;
  bool renewing_ = false;
  Followed followed_;
};

}  // namespace arena
