#include "common/wire/tile_encoder.hpp"

#include <cassert>

namespace arena {
namespace {

constexpr std::int64_t kFewestShipsBetweenReviews = 500;
constexpr std::int64_t kMostShipsBetweenReviews = 500'000;

}  // namespace

// Often at first, and then about twice a minute for a thousand ships.
void TileEncoder::review_codebook() {
  if (ships_encoded_ < next_review_) return;
  next_review_ = ships_encoded_ + std::clamp(3 * ships_encoded_, kFewestShipsBetweenReviews,
                                             kMostShipsBetweenReviews);
  Codebook fitted(tally_);
  std::string bytes = fitted.bytes();
  // Every spectator has to be sent it.
  if (book_.bits_for(tally_) - fitted.bits_for(tally_) > 8 * std::ssize(bytes)) {
    book_ = std::move(fitted);
    book_bytes_ = std::move(bytes);
    ++edition_;
  }
  for (auto& counts : tally_) {
    for (std::uint32_t& count : counts) count /= 2;
  }
}

void TileEncoder::gather(const Contents& contents, std::size_t row_words, Tile& tile) const {
  const Scene& scene = stream_.scene;
  std::array<const std::int32_t*, Scene::kColumns> columns{};
  std::ranges::transform(scene.columns, columns.begin(), [](auto& each) { return each.data(); });
  const std::int32_t* const last_x = stream_.earlier[Scene::kX].data();
  const std::int32_t* const last_y = stream_.earlier[Scene::kY].data();
  tile.rows.resize(contents.ships.size() * row_words);
  Tile::Word* row = tile.rows.data();
  for (const int ship : contents.ships) {
#pragma GCC unroll 8
    for (int column = 0; column < Scene::kColumns; ++column) row[column] = columns[column][ship];
    row[Tile::kId] = ship;
    row[Tile::kStepX] = row[Scene::kX] - last_x[ship];
    row[Tile::kStepY] = row[Scene::kY] - last_y[ship];
    row += Tile::kDials;
    for (const auto& dial : scene.dials) *row++ = dial[ship];
  }
  tile.props.clear();
  for (const int prop : contents.props) tile.props.push_back(scene.props[prop]);
}

const std::string& TileEncoder::encode(Slot& slot, const Contents& contents, bool as_change) {
  const Tile::Place place{contents.x, contents.y, Tile::kDials + stream_.scene.dials.size()};
  if (slot.sequence != stream_.sequence) {
    assert(!as_change || slot.sequence + 1 == stream_.sequence);
    slot.sequence = stream_.sequence;
    std::swap(slot.before, slot.now);
    gather(contents, place.row_words, slot.now);
    slot.checksum = slot.now.checksum();
    slot.whole.clear();
    slot.change.clear();
  }
  std::string& bytes = as_change ? slot.change : slot.whole;
  if (!bytes.empty()) return bytes;
  static const Tile nothing;
  ships_encoded_ += std::ssize(contents.ships);
  return bytes = write_tile(as_change ? slot.before : nothing, slot.now, place, book_, tally_);
}

}  // namespace arena
