// Makes compact frames: decides what each spectator gets of a scene, and puts it together from
// pieces that all share.
#pragma once

#include "common/wire/summary.hpp"
#include "common/wire/tile_encoder.hpp"

namespace arena {

// What one spectator asks for, and what it has been sent.
struct Lens {
  struct Held {
    std::uint64_t sequence = 0;  // 0: nothing, so the next frame is a keyframe
    Window window;
    bool whole = false;
    int codebook_edition = 0;
    std::uint64_t survey = 0;  // the scene that it is from
    bool density = false;
  };

  std::optional<Region> view;  // none: every ship, however many
  std::optional<int> followed;
  Held held;
};

class SightEncoder {
 public:
  // Spectators with equal plans get the same frame.
  struct Plan {
    bool keyframe = false;
    bool whole = false;
    bool codebook = false;
    bool survey = false;
    Window window;
    Window held;
    Window density;
    int followed = -1;
    auto operator<=>(const Plan&) const = default;
  };

  explicit SightEncoder(const StreamState& stream) : stream_(stream), tiles_(stream) {}

  // Call whenever the stream has moved on. A new stage, with the size of its arena, or a scene that
  // has no delta, starts everyone anew.
  void next_scene(Point arena_size, bool anew);

  // Notes in the lens that the frame will be sent.
  Plan plan(Lens& lens);
  void write(const Plan& plan, proto::Frame& frame);

  std::int64_t ships_encoded() const { return tiles_.ships_encoded(); }

 private:
  // All that only a large arena needs.
  struct Atlas {
    Atlas(Point arena_size, int ships);

    Tiling tiling;
    std::vector<TileEncoder::Slot> slots;
    DensityEncoder density;
    std::optional<Surveyor> surveyor;
    std::uint64_t filled = 0;  // the scenes that the tiling and the survey are from
    std::uint64_t surveyed = 0;
  };

  Atlas& atlas();
  void plan_part(Lens& lens, Plan& plan);
  void write_whole(const Plan& plan, proto::Frame& frame);
  void write_part(const Plan& plan, proto::Frame& frame);

  const StreamState& stream_;
  TileEncoder tiles_;
  Point arena_size_;
  std::uint64_t first_sequence_ = 0;
  TileEncoder::Slot whole_;
  std::vector<int> counting_;  // 0, 1, 2...
  std::optional<Atlas> atlas_;
};

}  // namespace arena
