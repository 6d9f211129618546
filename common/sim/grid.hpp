// Finds the nearest neighbours of many points at once, by sorting them into square cells.
#pragma once

#include <span>
#include <vector>

#include "common/core/batch.hpp"
#include "common/sim/point.hpp"

namespace arena {

struct Grid {
  static constexpr int kMostNeighbours = 8;

  // Points outside the bounds count as being in the nearest cell.
  Grid(Point bounds, std::span<const float> point_x, std::span<const float> point_y);

  // Sets `nearest[k][i]` to the k-th nearest of these points to the i-th of `askers`, the lower
  // first among equals, or to i if there are too few. No point is its own neighbour.
  void find_nearest(const Grid& askers, std::span<Aligned<std::int32_t>> nearest) const;

  int column_of(float at_x) const { return step_of(at_x, columns); }
  int row_of(float at_y) const { return step_of(at_y, rows); }
  int step_of(float at, int steps) const {
    return static_cast<int>(
        std::min(static_cast<float>(steps - 1), std::max(0.0f, at * cells_per_pixel)));
  }
  int first_in(int row, int column) const { return first_in_cell[row * columns + column]; }

  float cells_per_pixel;
  int columns;
  int rows;
  std::vector<int> first_in_cell;
  // Row by row and cell by cell, with a group to spare.
  std::vector<float> x, y;
  std::vector<std::int32_t> index;
};

}  // namespace arena
