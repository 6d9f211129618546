// One arena's stream. Each message is encoded at most once, when a session first wants it.
#pragma once

#include "common/wire/sight_encoder.hpp"
#include "server/live/arenas.hpp"
#include "server/metrics.hpp"

namespace arena {

class Feed {
 public:
  Feed(Metrics& metrics, Bulletin first);
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;

  void update(Bulletin bulletin);

  const Stage& stage() const { return *stage_; }
  const Scene& scene() const { return encoder_.scene(); }
  // A new pointer means a new stage.
  const net::Bytes& stage_message() const { return stage_message_; }
  // Whether the scene can be told as a change from the last.
  bool continues() const { return encoder_.has_delta(); }
  const net::Bytes& plain_frame(bool keyframe);
  // Notes in the lens that it has been sent.
  const net::Bytes& compact_frame(Lens& lens);
  // Empty if this scene has none for the ship.
  net::Bytes inspection(int ship, const Account& account) const;

 private:
  template <class Write>
  const net::Bytes& encode_once(net::Bytes& bytes, const Write& write);

  Metrics& metrics_;
  std::shared_ptr<const Stage> stage_;
  net::Bytes stage_message_;
  FrameEncoder encoder_;
  SightEncoder sights_{encoder_.stream()};
  net::Bytes keyframe_;
  net::Bytes delta_;
  std::map<SightEncoder::Plan, net::Bytes> compact_frames_;
  std::map<int, Inspection> inspections_;
};

}  // namespace arena
