// Walls made of square blocks. Kernels for flying and seeing among them are in walls-inl.hpp.
#pragma once

#include "common/core/batch.hpp"
#include "common/sim/point.hpp"

namespace arena {

inline constexpr float kBlockSize = 80;

// One or more plans of the same size, row after row. Each must be walled all round.
struct Walls {
  int blocks() const { return columns * rows; }
  Point bounds() const {
    return Point{static_cast<float>(columns), static_cast<float>(rows)} * kBlockSize;
  }
  // These two number the blocks of one plan.
  int block_at(Point at) const {
    return static_cast<int>(at.y * (1 / kBlockSize)) * columns +
           static_cast<int>(at.x * (1 / kBlockSize));
  }
  Point centre_of(int block) const {
    const int row = block / columns;
    return Point{static_cast<float>(block % columns) + 0.5f, static_cast<float>(row) + 0.5f} *
           kBlockSize;
  }

  int columns = 0;
  int rows = 0;
  Aligned<float> solid;  // 1 or 0
};

// How far it is from `from` to a wall of a plan along the unit vector `direction`, up to `range`.
float distance_to_wall(const Walls& walls, int plan, Point from, Point direction, float range);

}  // namespace arena
