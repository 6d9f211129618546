// Turns the frames of a session, plain or compact, into what its spectator sees.
#pragma once

#include "common/wire/frame_codec.hpp"
#include "common/wire/tile.hpp"
#include "common/wire/tiling.hpp"

namespace arena {

class SightDecoder {
 public:
  // Throws if the frame is damaged, or builds on one that this decoder doesn't hold. Only a
  // keyframe can follow that.
  const Sight& decode(const proto::Frame& frame);
  const Sight& sight() const { return sight_; }

 private:
  void read_tiles(const proto::Frame& frame);
  void read_summary(const proto::Frame& frame);
  void lay_out_rows(std::size_t dials);

  FrameDecoder plain_;
  std::uint64_t sequence_ = 0;
  std::shared_ptr<const CodeTables> codes_;
  Window window_;
  std::vector<Tile> tiles_;  // the window's, and then perhaps one with the followed ship
  std::vector<Tile> last_tiles_;
  Sight sight_;
};

}  // namespace arena
