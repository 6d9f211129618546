// Saves a live arena so that a restarted server can go on with it, and brings it back.
#pragma once

#include "server/live/live_arena.hpp"
#include "server/live/shelf.hpp"

namespace arena {

// Takes a large arena's nets a few at a time, as fast as the shelf stores them, so that no tick
// waits for them all and no second copy is held. Each net is whole by itself, so it doesn't matter
// that they are from different moments.
class Checkpointer {
 public:
  Checkpointer(LiveArena& arena, Shelf& shelf) : arena_(arena), shelf_(shelf) {}

  // Call once a step.
  void work();
  // The next one begins without waiting for its time.
  void hurry() { due_ms_ = 0; }
  // Stores all of it as of this tick, or returns why it couldn't.
  std::optional<std::string> take_now();

 private:
  struct Part {
    std::size_t bytes;
    int end_batch;
  };

  int next_batch() const { return parts_.empty() ? 0 : parts_.back().end_batch; }
  std::string take_part();
  void put(std::string part);

  LiveArena& arena_;
  Shelf& shelf_;
  std::vector<Part> parts_;
  Writing writing_;
  int guests_revision_ = 0;
  std::int64_t due_ms_ = 0;
};

// Null if there is no checkpoint. Throws if it is of no use.
std::unique_ptr<LiveArena> resume_arena(const ArenaSettings& settings, Shelf& shelf);

}  // namespace arena
