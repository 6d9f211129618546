#include "common/sim/grid.hpp"

#include <cassert>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/sim/grid.cpp"
#include "common/core/simd_targets.hpp"

#include "common/core/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {
namespace {

// Cells from the first of each axis up to, and not including, its end.
struct Block {
  bool operator==(const Block&) const = default;

  int first_column, end_column, first_row, end_row;
};

// For one vector of askers that lie close together, and so have much the same candidates.
struct Search {
  // The cells within `reach` of any of them.
  HWY_INLINE Block around(Floats reach) const {
    const auto least = [](Floats at) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(kFloats, at)); };
    const auto most = [](Floats at) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(kFloats, at)); };
    return {grid.column_of(least(x - reach)), grid.column_of(most(x + reach)) + 1,
            grid.row_of(least(y - reach)), grid.row_of(most(y + reach)) + 1};
  }

  HWY_INLINE void offer(int row, int first_column, int end_column) {
    for (int i = grid.first_in(row, first_column), end = grid.first_in(row, end_column); i < end;
         ++i) {
      const Floats dx = all(grid.x[i]) - x;
      const Floats dy = all(grid.y[i]) - y;
      Ints index = hn::Set(kInts, grid.index[i]);
      // The bits of positive floats are in their order.
      Ints gap = hn::IfThenElse(index == own, hn::Set(kInts, INT32_MAX),
                                hn::BitCast(kInts, dx * dx + dy * dy));
      for (int k = 0; k < count; ++k) {
        const Ints kept_gap = gaps[k];
        const Ints kept_index = indices[k];
        // A mask is -1 where it holds, so the lower index breaks a tie.
        const auto nearer = gap + hn::VecFromMask(kInts, index < kept_index) < kept_gap;
        gaps[k] = hn::Min(gap, kept_gap);
        indices[k] = hn::IfThenElse(nearer, index, kept_index);
        gap = hn::Max(gap, kept_gap);
        index = hn::IfThenElse(nearer, kept_index, index);
      }
    }
  }

  // Widens the block by a ring at a time, until nothing outside it could be among the nearest.
  HWY_INLINE void run() {
    Block done = around(all(0));
    for (int row = done.first_row; row < done.end_row; ++row)
      offer(row, done.first_column, done.end_column);
    for (;;) {
      // A little further, for the sake of rounding.
      const Block due = around(hn::Sqrt(hn::BitCast(kFloats, gaps[count - 1])) * all(1.001f));
      const Block next{std::clamp(due.first_column, done.first_column - 1, done.first_column),
                       std::clamp(due.end_column, done.end_column, done.end_column + 1),
                       std::clamp(due.first_row, done.first_row - 1, done.first_row),
                       std::clamp(due.end_row, done.end_row, done.end_row + 1)};
      if (next == done) return;
      for (int row = next.first_row; row < next.end_row; ++row) {
        const bool begun = row >= done.first_row && row < done.end_row;
        offer(row, next.first_column, begun ? done.first_column : next.end_column);
        if (begun) offer(row, done.end_column, next.end_column);
      }
      done = next;
    }
  }

  const Grid& grid;
  int count;
  Floats x, y;
  Ints own;                          // their indices in `grid`, or -1
  Ints gaps[Grid::kMostNeighbours];  // squared, as bits
  Ints indices[Grid::kMostNeighbours];
};

void search_grid(const Grid& grid, const Grid& askers, std::span<Aligned<std::int32_t>> nearest) {
  const int count = static_cast<int>(nearest.size());
  for (int row = 0; row < askers.rows; ++row) {
    const int end = askers.first_in(row + 1, 0);
    for (int first = askers.first_in(row, 0); first < end; first += kLanes) {
      const int lanes = std::min(end - first, kLanes);
      // Spare lanes repeat the first.
      const auto spread = [&](auto tag, const auto* from) HWY_ATTR {
        return hn::IfThenElse(hn::FirstN(tag, lanes), hn::LoadU(tag, from), hn::Set(tag, *from));
      };
      const Ints asking = spread(kInts, &askers.index[first]);
      Search search{grid, count, spread(kFloats, &askers.x[first]),
                    spread(kFloats, &askers.y[first]),
                    &askers == &grid ? asking : hn::Set(kInts, -1)};
      for (int k = 0; k < count; ++k) {
        search.gaps[k] = hn::BitCast(kInts, hn::Inf(kFloats));
        search.indices[k] = asking;
      }
      search.run();
      for (int k = 0; k < count; ++k) {
        std::int32_t found[kLanes];
        hn::StoreU(search.indices[k], kInts, found);
        for (int lane = 0; lane < lanes; ++lane)
          nearest[k][askers.index[first + lane]] = found[lane];
      }
    }
  }
}

}  // namespace
}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena {

HWY_EXPORT(search_grid);

constexpr float kPointsPerCell = 2;

Grid::Grid(Point bounds, std::span<const float> point_x, std::span<const float> point_y)
    : cells_per_pixel(std::sqrt(static_cast<float>(point_x.size() + 1) /
                                (bounds.x * bounds.y * kPointsPerCell))),
      columns(static_cast<int>(bounds.x * cells_per_pixel) + 1),
      rows(static_cast<int>(bounds.y * cells_per_pixel) + 1),
      first_in_cell(columns * rows + 1),
      x(point_x.size() + kGroup),
      y(x.size()),
      index(x.size()) {
  const auto cell_of = [&](int i) { return row_of(point_y[i]) * columns + column_of(point_x[i]); };
  for (int i = 0; i < std::ssize(point_x); ++i) ++first_in_cell[cell_of(i)];
  std::partial_sum(first_in_cell.begin(), first_in_cell.end(), first_in_cell.begin());
  for (int i = 0; i < std::ssize(point_x); ++i) {
    const int place = --first_in_cell[cell_of(i)];
    x[place] = point_x[i];
    y[place] = point_y[i];
    index[place] = i;
  }
}

void Grid::find_nearest(const Grid& askers, std::span<Aligned<std::int32_t>> nearest) const {
  assert(!nearest.empty() && nearest.size() <= kMostNeighbours);
  HWY_DYNAMIC_DISPATCH(search_grid)(*this, askers, nearest);
}

}  // namespace arena
#endif
