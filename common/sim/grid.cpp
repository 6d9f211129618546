#include "common/sim/grid.hpp"

#include <numeric>

namespace arena {
namespace {

constexpr float kPointsPerCell = 2;

}  // namespace

Grid::Grid(Point bounds, std::span<const float> x, std::span<const float> y)
    : cell_size_(
          std::sqrt(bounds.x * bounds.y * kPointsPerCell / static_cast<float>(x.size() + 1))),
      columns_(static_cast<int>(bounds.x / cell_size_) + 1),
      rows_(static_cast<int>(bounds.y / cell_size_) + 1),
      first_in_cell_(columns_ * rows_ + 1),
      entries_(x.size()) {
  const auto cell_of = [&](int i) {
    return row_of({x[i], y[i]}) * columns_ + column_of({x[i], y[i]});
  };
  for (int i = 0; i < std::ssize(x); ++i) ++first_in_cell_[cell_of(i)];
  std::partial_sum(first_in_cell_.begin(), first_in_cell_.end(), first_in_cell_.begin());
  for (int i = 0; i < std::ssize(x); ++i)
    entries_[--first_in_cell_[cell_of(i)]] = {{x[i], y[i]}, i};
}

int Grid::column_of(Point at) const {
  return std::clamp(static_cast<int>(at.x / cell_size_), 0, columns_ - 1);
}

int Grid::row_of(Point at) const {
  return std::clamp(static_cast<int>(at.y / cell_size_), 0, rows_ - 1);
}

void Grid::consider(int row, int first_column, int last_column, Point at, int count) {
  if (row < 0 || row >= rows_ || last_column < 0 || first_column >= columns_) return;
  const int first = first_in_cell_[row * columns_ + std::max(first_column, 0)];
  const int end = first_in_cell_[row * columns_ + std::min(last_column + 1, columns_)];
  for (const Entry& entry : std::span(entries_).subspan(first, end - first)) {
    const Point gap = entry.at - at;
    const std::pair candidate(gap.x * gap.x + gap.y * gap.y, entry.index);
    if (std::ssize(best_) == count) {
      if (candidate > best_.back()) continue;
      best_.pop_back();
    }
    best_.insert(std::ranges::upper_bound(best_, candidate), candidate);
  }
}

std::span<const int> Grid::nearest(Point at, int count) {
  const int column = column_of(at);
  const int row = row_of(at);
  best_.clear();
  consider(row, column, column, at, count);
  for (int ring = 1; ring < std::max(columns_, rows_); ++ring) {
    const float searched = static_cast<float>(ring - 1) * cell_size_;
    if (std::ssize(best_) == count && best_.back().first < searched * searched) break;
    consider(row - ring, column - ring, column + ring, at, count);
    consider(row + ring, column - ring, column + ring, at, count);
    for (int between = row - ring + 1; between < row + ring; ++between) {
      consider(between, column - ring, column - ring, at, count);
      consider(between, column + ring, column + ring, at, count);
    }
  }
  found_.clear();
  for (const auto& each : best_) found_.push_back(each.second);
  return found_;
}

}  // namespace arena
