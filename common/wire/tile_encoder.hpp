// Codes the tiles that somebody watches, each at most once a scene, and keeps the codebook fit for
// what they hold.
#pragma once

#include <span>

#include "common/wire/frame_codec.hpp"
#include "common/wire/tile.hpp"

namespace arena {

class TileEncoder {
 public:
  // One tile, from scene to scene.
  struct Slot {
    std::uint64_t sequence = 0;  // of the scene that `now` is from
    Tile before;
    Tile now;
    Tile::Word checksum = 0;
    std::string whole;  // these two are empty until wanted
    std::string change;
  };
  // Which of the scene's ships and props are in a tile.
  struct Contents {
    std::span<const int> ships;
    std::span<const int> props;
    Tile::Word x = 0;  // of its corner
    Tile::Word y = 0;
  };

  explicit TileEncoder(const StreamState& stream) : stream_(stream) {}

  // Call between scenes. It may change the codebook.
  void review_codebook();
  const std::string& codebook() const { return book_bytes_; }
  int codebook_edition() const { return edition_; }

  // The tile whole, or as a change, if it was also asked for in the scene before.
  const std::string& encode(Slot& slot, const Contents& contents, bool as_change);
  std::int64_t ships_encoded() const { return ships_encoded_; }

 private:
  void gather(const Contents& contents, std::size_t row_words, Tile& tile) const;

  const StreamState& stream_;
  TokenTally tally_{kTileContexts};
  Codebook book_{tally_};
  std::string book_bytes_ = book_.bytes();
  int edition_ = 1;
  std::int64_t ships_encoded_ = 0;
  std::int64_t next_review_ = 1;  // when so many are
};

}  // namespace arena
