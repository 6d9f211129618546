// One arena's stream. Each message is encoded at most once, when a session first wants it.
#pragma once

#include "common/wire/frame_codec.hpp"
#include "server/live/arenas.hpp"
#include "server/metrics.hpp"

namespace arena {

class Feed {
 public:
  Feed(Metrics& metrics, Bulletin first);

  void update(Bulletin bulletin);

  const Stage& stage() const { return *stage_; }
  const Scene& scene() const { return encoder_.scene(); }
  // A new pointer means a new stage.
  const net::Bytes& stage_message() const { return stage_message_; }
  const net::Bytes& keyframe();
  // Empty if the scene can't be told as a change from the last.
  const net::Bytes& delta();
  // Empty if this scene has none for the ship.
  net::Bytes inspection(int ship, const Account& account) const;

 private:
  Metrics* metrics_;
  std::shared_ptr<const Stage> stage_;
  net::Bytes stage_message_;
  FrameEncoder encoder_;
  net::Bytes keyframe_;
  net::Bytes delta_;
  std::map<int, Inspection> inspections_;
};

}  // namespace arena
