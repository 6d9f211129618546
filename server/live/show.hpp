// The arena that plays recordings of rated matches at real speed. They were decided before they
// are shown, so nothing that a spectator does can change them.
#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "common/wire/recording.hpp"

namespace arena {

class Show {
 public:
  enum Rank { kFinal, kChallenge, kFiller };

  // Opens with a match between stock pilots.
  Show();

  // These two may be called from any thread. Finals go first, and a filler gives way to anything.
  void queue(std::string recording, Rank rank);
  bool wants_more() const;

  Scene next_scene(std::int64_t time_ms);
  const std::shared_ptr<const Stage>& stage() const { return stage_; }

 private:
  struct Item {
    std::string recording;
    Rank rank;
  };

  void start(const Item& item);

  std::optional<Recording> playing_;
  std::shared_ptr<const Stage> stage_;
  std::uint32_t matches_ = 0;
  int scene_ = 0;
  bool filling_ = true;

  mutable std::mutex mutex_;
  std::deque<Item> waiting_;
  bool finished_ = false;
};

}  // namespace arena
