#include "common/wire/sight_decoder.hpp"

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/wire/frame_header.hpp"
#include "common/wire/summary.hpp"

namespace arena {
namespace {

// The sessions of one program mostly get the same codebook, and then share its tables in the cache.
std::shared_ptr<const CodeTables> tables_for(const std::string& codebook) {
  thread_local std::string last;
  thread_local std::shared_ptr<const CodeTables> tables;
  if (codebook == last) return tables;
  tables = std::make_shared<CodeTables>(Codebook(codebook, kTileContexts));
  last = codebook;
  return tables;
}

Window read_window(const proto::Frame& frame) {
  if (!frame.has_window()) return {0, 0, 0, 1, 1};
  const proto::Frame::Window& told = frame.window();
  constexpr std::uint32_t kMostAcross = 1 << 15;
  if (std::max({told.left(), told.top(), told.columns(), told.rows()}) >= kMostAcross ||
      told.columns() * told.rows() > limits::kShipsPerArena || told.tile_size() > INT32_MAX) {
    throw Error("a frame's window is out of range");
  }
  return {static_cast<std::int32_t>(told.tile_size()), static_cast<int>(told.left()),
          static_cast<int>(told.top()), static_cast<int>(told.columns()),
          static_cast<int>(told.rows())};
}

}  // namespace

const Sight& SightDecoder::decode(const proto::Frame& frame) {
  const std::uint64_t held = std::exchange(sequence_, 0);
  if (!frame.has_tiles()) return sight_ = {plain_.decode(frame)};
  check_sizes(frame);
  if (frame.base() == 0) {
    codes_ = nullptr;
    window_ = {};
    sight_.part.reset();
    if (frame.has_window()) sight_.part = {.ships = static_cast<int>(frame.ships())};
  } else if (frame.base() != held || std::cmp_not_equal(frame.ships(), sight_.all_ships()) ||
             frame.dials() != sight_.dials.size() ||
             frame.has_window() != sight_.part.has_value()) {
    refuse_gap(frame);
  }
  if (!frame.codebook().empty()) codes_ = tables_for(frame.codebook());
  if (!codes_) throw Error("a keyframe has no codebook");
  read_tiles(frame);
  lay_out_rows(frame.dials());
  if (sight_.part) {
    read_summary(frame);
  } else if (std::cmp_not_equal(sight_.ships(), frame.ships())) {
    throw Error("a frame leaves out ships");
  }
  read_header(frame, sight_);
  sequence_ = frame.sequence();
  return sight_;
}

void SightDecoder::read_tiles(const proto::Frame& frame) {
  const Window last = std::exchange(window_, read_window(frame));
  tiles_.swap(last_tiles_);
  tiles_.resize(window_.squares());
  const std::string padded = frame.tiles() + std::string(NumberReader::kPadding, '\0');
  NumberReader in(*codes_, padded);
  const std::size_t row_words = Tile::kDials + frame.dials();
  const Tile nothing;
  Tile::Word checksum = 0;
  std::size_t words = 0;
  std::size_t props = 0;
  const auto read = [&](const Tile& before, Tile& tile, Tile::Word column, Tile::Word row) {
    read_tile(before, tile, {column * window_.size, row * window_.size, row_words}, frame.ships(),
              in);
    checksum += tile.checksum();
    words += tile.rows.size();
    props += tile.props.size();
    if (words > frame.ships() * row_words || props > limits::kPropsPerScene) {
      throw Error("a frame's tiles hold more than its arena");
    }
    // What a tile once held mustn't stay reserved, or a server could fill each in turn.
    if (tile.rows.capacity() > 4 * tile.rows.size()) tile.rows.shrink_to_fit();
    if (tile.props.capacity() > 4 * tile.props.size()) tile.props.shrink_to_fit();
  };
  auto tile = tiles_.begin();
  window_.for_each_square([&](int column, int row) {
    const std::optional<int> held = last.place(column, row);
    read(held ? last_tiles_[*held] : nothing, *tile++, column, row);
  });
  if (sight_.part && !in.finished()) read(nothing, tiles_.emplace_back(), 0, 0);
  if (!in.finished()) throw Error("a frame's tiles are too long");
  check_checksum(frame, checksum);
}

void SightDecoder::lay_out_rows(std::size_t dials) {
  thread_local std::vector<const Tile::Word*> rows;
  rows.clear();
  sight_.props.clear();
  for (const Tile& tile : tiles_) {
    for (std::size_t at = 0; at < tile.rows.size(); at += Tile::kDials + dials) {
      rows.push_back(&tile.rows[at]);
    }
    sight_.props.insert(sight_.props.end(), tile.props.begin(), tile.props.end());
  }
  const auto copy_field = [](std::size_t field, std::vector<std::int32_t>& to) {
    to.resize(rows.size());
    std::ranges::transform(rows, to.begin(), [field](const Tile::Word* row) { return row[field]; });
  };
  if (sight_.part) {
    std::ranges::sort(rows, {}, [](const Tile::Word* row) { return row[Tile::kId]; });
    std::vector<int>& ids = sight_.part->ids;
    copy_field(Tile::kId, ids);
    if (std::ranges::adjacent_find(ids) != ids.end()) throw Error("a ship is in two tiles");
  }
  for (int column = 0; column < Scene::kColumns; ++column)
    copy_field(column, sight_.columns[column]);
  sight_.dials.resize(dials);
  for (std::size_t dial = 0; dial < dials; ++dial)
    copy_field(Tile::kDials + dial, sight_.dials[dial]);
}

void SightDecoder::read_summary(const proto::Frame& frame) {
  Sight::Part& part = *sight_.part;
  part.rank = static_cast<int>(std::min(frame.rank(), frame.ships()));
  part.detail.reset();
  if (window_.squares() > 0) {
    part.detail = window_.region();
    part.density = nullptr;
  } else if (!frame.density().empty()) {
    part.density = std::make_shared<Density>(read_density(frame.density()));
  }
  if (frame.has_survey()) {
    part.survey = std::make_shared<Survey>(read_survey(frame.survey(), part.ships));
  }
  if (!part.survey || !(part.detail || part.density)) throw Error("a frame leaves out ships");
}

}  // namespace arena
