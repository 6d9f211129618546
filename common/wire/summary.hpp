// What stands in for the ships that a spectator doesn't get: their density, and a survey.
#pragma once

#include <map>

#include "common/wire/tiling.hpp"
#include "proto/frame.pb.h"

namespace arena {

using DensityBlocks = google::protobuf::RepeatedPtrField<proto::Density>;

// Counts ships in blocks of cells. Each block is counted once a scene, for all who look at it.
class DensityEncoder {
 public:
  explicit DensityEncoder(Point arena_size) : arena_size_(arena_size) {}

  // The blocks of the finest cells of which `view` covers no more than so many.
  Window blocks_under(Region view, int most_cells) const;
  void write(const Window& blocks, const Scene& scene, const Tiling& tiling, DensityBlocks& to);
  void next_scene() { counted_.clear(); }

 private:
  std::string count(const Window& block, const Scene& scene, const Tiling& tiling) const;

  Point arena_size_;
  std::map<Window, std::string> counted_;
};

// These throw on damage.
Density read_density(const DensityBlocks& blocks);
Survey read_survey(const proto::Survey& message, int ships);

// A survey as it is sent, and the ranks of all ships at its time.
class Surveyor {
 public:
  Surveyor(const Scene& scene, const Tiling& tiling, DensityEncoder& density);

  const proto::Survey& message() const { return message_; }
  int rank(int ship);

 private:
  proto::Survey message_;
  std::vector<std::int32_t> scores_;
  std::vector<std::uint64_t> ranking_;  // sorted when a rank is first wanted
};

}  // namespace arena
