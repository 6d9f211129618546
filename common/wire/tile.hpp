// The ships and props in one square of an arena, coded as a change from what was there before.
// A tile that a spectator doesn't hold yet is a change from an empty one.
#pragma once

#include "common/sim/scene.hpp"
#include "common/wire/codebook.hpp"

namespace arena {

struct Tile {
  using Word = std::uint32_t;
  // A row has a ship's columns, then these, then its dials.
  enum Field { kId = Scene::kColumns, kStepX, kStepY, kDials };

  // What is the same for a tile from scene to scene.
  struct Place {
    Word x = 0;  // of its corner
    Word y = 0;
    std::size_t row_words = kDials;
  };

  Word checksum() const;

  std::vector<Word> rows;  // by rising id
  std::vector<Scene::Prop> props;
};

inline constexpr int kTileContexts = 56;

// A ship that is in both tiles must have its change of position as its step.
std::string write_tile(const Tile& before, const Tile& now, Tile::Place place, const Codebook& book,
                       TokenTally& tally);

// Throws on damage, and unless every id is under `ships`.
void read_tile(const Tile& before, Tile& now, Tile::Place place, std::size_t ships,
               NumberReader& reader);

}  // namespace arena
