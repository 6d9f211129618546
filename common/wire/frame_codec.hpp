// Plain frames: turns a run of whole scenes into keyframes and deltas, and back. Recordings hold
// these, and they are what a client gets unless it asks for compact ones.
#pragma once

#include <cstdint>

#include "common/sim/scene.hpp"

namespace arena {

namespace proto {
class Frame;
}

inline constexpr std::uint32_t kProtocolVersion = 1;

// The last two scenes' columns: what both ends predict the next scene from.
struct StreamState {
  std::uint64_t sequence = 0;
  Scene scene;
  Scene::Columns earlier;
};

class FrameEncoder {
 public:
  // Moves on to the next scene. Nothing is encoded until it is asked for.
  void push(Scene scene);

  // False for the first scene, and when the number of ships has changed.
  bool has_delta() const { return has_delta_; }
  void write_delta(proto::Frame& frame) const;
  void write_keyframe(proto::Frame& frame) const;

  const Scene& scene() const { return state_.scene; }
  const StreamState& stream() const { return state_; }

 private:
  StreamState state_;
  Scene::Columns earliest_;
  Dials last_dials_;
  bool has_delta_ = false;
};

class FrameDecoder {
 public:
  // Throws if the frame is damaged, or is a delta on a frame that this decoder doesn't hold.
  // Only a keyframe can follow that.
  const Scene& decode(const proto::Frame& frame);
  const Scene& scene() const { return state_.scene; }

 private:
  StreamState state_;
};

}  // namespace arena
