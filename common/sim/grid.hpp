// Finds the points nearest to a place, among many, by sorting them into square cells.
#pragma once

#include <span>
#include <vector>

#include "common/sim/point.hpp"

namespace arena {

class Grid {
 public:
  // Points outside the bounds count as being in the nearest cell.
  Grid(Point bounds, std::span<const float> x, std::span<const float> y);

  // Up to `count` indices, nearest first and the lower first among equals. They are good until the
  // next call.
  std::span<const int> nearest(Point at, int count);

 private:
  struct Entry {
    Point at;
    int index;
  };

  int column_of(Point at) const;
  int row_of(Point at) const;
  void consider(int row, int first_column, int last_column, Point at, int count);

  float cell_size_;
  int columns_;
  int rows_;
  std::vector<int> first_in_cell_;
  std::vector<Entry> entries_;
  std::vector<std::pair<float, int>> best_;  // squared distances and indices, in order
  std::vector<int> found_;
};

}  // namespace arena
