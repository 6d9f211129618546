// Saves a live arena so that a restarted server can go on with it, and brings it back.
#pragma once

#include "server/live/live_arena.hpp"

namespace arena {

struct Checkpoint {
  std::string arena;
  std::string signature;  // of the settings that it belongs to
  // A proto::Checkpoint, then the ships' nets.
  std::vector<std::string> parts;
};

// Takes a large arena's nets a few at a time, so that no tick waits for them all. Each net is whole
// by itself, so it doesn't matter that they are from moments a few seconds apart.
class Checkpointer {
 public:
  Checkpointer(LiveArena& arena, std::string signature)
      : arena_(arena), signature_(std::move(signature)) {}

  // Call once a step. Now and then it completes a checkpoint.
  std::optional<Checkpoint> work();
  // All of it, as of this tick.
  Checkpoint take_now();

 private:
  struct Part {
    std::string bytes;
    int end_batch;
  };

  std::optional<Checkpoint> add_part();

  LiveArena& arena_;
  std::string signature_;
  std::vector<Part> parts_;
  int guests_revision_ = 0;
  std::int64_t period_ms_ = 0;
  std::int64_t due_ms_ = 0;
};

// Throws if the checkpoint is of no use.
std::unique_ptr<LiveArena> resume_arena(const ArenaSettings& settings, Checkpoint checkpoint);

}  // namespace arena
