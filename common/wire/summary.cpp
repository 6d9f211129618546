#include "common/wire/summary.hpp"

#include "common/core/error.hpp"
#include "common/wire/packing.hpp"

namespace arena {
namespace {

constexpr int kBlockSide = 32;
constexpr int kBlockCells = kBlockSide * kBlockSide;
constexpr int kMostBlocksAcross = 8;
constexpr std::int32_t kSmallestCell = 16;
constexpr int kSurveyCells = 2000;

}  // namespace

Window DensityEncoder::blocks_under(Region view, int most_cells) const {
  for (std::int32_t cell = kSmallestCell;; cell *= 2) {
    const Window blocks = Squares(arena_size_, cell * kBlockSide).under(view);
    if (std::max(blocks.columns, blocks.rows) > kMostBlocksAcross) continue;
    if (Squares(arena_size_, cell).under(view).squares() <= most_cells) return blocks;
  }
}

std::string DensityEncoder::count(const Window& block, const Scene& scene,
                                  const Tiling& tiling) const {
  const Squares grid(arena_size_, block.size / kBlockSide);
  const Window cells{0, block.left * kBlockSide, block.top * kBlockSide, kBlockSide, kBlockSide};
  std::array<std::uint32_t, kBlockCells> counts{};
  tiling.squares().under(block.region()).for_each_square([&](int column, int row) {
    for (const int ship : tiling.ships_in(tiling.tile_at(column, row))) {
      const std::optional<int> cell = cells.place(grid.column(scene.columns[Scene::kX][ship]),
                                                  grid.row(scene.columns[Scene::kY][ship]));
      if (cell) ++counts[*cell];
    }
  });
  Run run;
  for (const std::uint32_t ships : counts) run.put(ships);
  return pack({&run, 1});
}

void DensityEncoder::write(const Window& blocks, const Scene& scene, const Tiling& tiling,
                           DensityBlocks& to) {
  blocks.for_each_square([&](int column, int row) {
    const Window block{blocks.size, column, row, 1, 1};
    std::string& counts = counted_[block];
    if (counts.empty()) counts = count(block, scene, tiling);
    proto::Density& out = *to.Add();
    out.set_cell_size(blocks.size / kBlockSide);
    out.set_left(column);
    out.set_top(row);
    out.set_counts(counts);
  });
}

Density read_density(const DensityBlocks& blocks) {
  if (blocks.empty()) throw Error("a survey has no density");
  const proto::Density& first = blocks[0];
  const std::uint32_t across = blocks.rbegin()->left() - first.left() + 1;
  const std::uint32_t down = blocks.rbegin()->top() - first.top() + 1;
  const auto refuse = [] { throw Error("a frame's density is not one rectangle of cells"); };
  if (across > kMostBlocksAcross || down > kMostBlocksAcross || first.cell_size() == 0 ||
      std::cmp_not_equal(across * down, blocks.size())) {
    refuse();
  }
  Density density{.cell_size = static_cast<float>(first.cell_size()) / kUnitsPerPixel,
                  .columns = static_cast<int>(across) * kBlockSide,
                  .rows = static_cast<int>(down) * kBlockSide};
  density.corner = Point{static_cast<float>(first.left()), static_cast<float>(first.top())} *
                   (density.cell_size * kBlockSide);
  density.counts.resize(std::size_t{across} * down * kBlockCells);
  for (std::size_t index = 0; const proto::Density& block : blocks) {
    const std::size_t column = index % across;
    const std::size_t row = index++ / across;
    if (block.cell_size() != first.cell_size() || block.left() != first.left() + column ||
        block.top() != first.top() + row) {
      refuse();
    }
    Unpacker in(block.counts(), kBlockCells);
    for (std::size_t line = row * kBlockSide; line < (row + 1) * kBlockSide; ++line) {
      std::generate_n(&density.counts[(line * across + column) * kBlockSide], kBlockSide,
                      [&in] { return in.take(); });
    }
    in.expect_end();
  }
  return density;
}

Survey read_survey(const proto::Survey& message, int ships) {
  Survey survey{.density = read_density(message.density()),
                .learning = static_cast<int>(std::min<std::uint32_t>(message.learning(), ships))};
  for (int rank = 1; const auto& leader : message.leaders()) {
    if (rank > Survey::kLeaders) break;
    if (std::cmp_greater_equal(leader.ship(), ships)) {
      throw Error("a survey names a ship that its arena doesn't have");
    }
    survey.leaders.push_back({static_cast<int>(leader.ship()), leader.score(),
                              static_cast<std::int32_t>(leader.status()), rank++});
  }
  return survey;
}

Surveyor::Surveyor(const Scene& scene, const Tiling& tiling, DensityEncoder& density)
    : scores_(scene.columns[Scene::kScore]) {
  density.write(density.blocks_under(tiling.squares().all().region(), kSurveyCells), scene, tiling,
                *message_.mutable_density());
  message_.set_learning(count_learning(scene));
  for (const ShipStanding& leader : find_leaders(scene, Survey::kLeaders)) {
    proto::Survey::Standing& out = *message_.add_leaders();
    out.set_ship(leader.ship);
    out.set_score(leader.score);
    out.set_status(leader.status);
  }
}

int Surveyor::rank(int ship) {
  if (ranking_.empty()) {
    for (int each = 0; each < std::ssize(scores_); ++each) {
      ranking_.push_back(ranking_key(scores_[each], each));
    }
    std::ranges::sort(ranking_);
  }
  const auto place = std::ranges::lower_bound(ranking_, ranking_key(scores_[ship], ship));
  return static_cast<int>(place - ranking_.begin()) + 1;
}

}  // namespace arena
