// Cuts an arena into square tiles, and finds what is in each.
#pragma once

#include <compare>
#include <span>

#include "common/wire/sight.hpp"

namespace arena {

// A rectangle of squares, counted from the arena's corner.
struct Window {
  std::int32_t size = 0;  // of a square, in a scene's units
  int left = 0;
  int top = 0;
  int columns = 0;
  int rows = 0;

  int squares() const { return columns * rows; }
  // Its place among the squares, row by row.
  std::optional<int> place(int column, int row) const {
    if (column < left || column >= left + columns || row < top || row >= top + rows) return {};
    return (row - top) * columns + column - left;
  }
  template <class Visit>
  void for_each_square(const Visit& visit) const {
    for (int row = top; row < top + rows; ++row) {
      for (int column = left; column < left + columns; ++column) visit(column, row);
    }
  }
  Region region() const;
  auto operator<=>(const Window&) const = default;
};

// Squares that cover an arena. What is beyond its edge belongs to the nearest.
class Squares {
 public:
  Squares(Point arena_size, std::int32_t size);

  int column(std::int32_t x) const { return along(x, last_x_); }
  int row(std::int32_t y) const { return along(y, last_y_); }
  const Window& all() const { return all_; }
  Window under(Region view) const;

 private:
  // Exact, and several times as fast as a division.
  int along(std::int32_t units, std::int32_t last) const {
    return static_cast<int>((std::clamp(units, 0, last) + 0.5) * per_unit_);
  }

  std::int32_t last_x_;
  std::int32_t last_y_;
  double per_unit_;
  Window all_;
};

class Tiling {
 public:
  Tiling(Point arena_size, int ships);

  // Sorts a scene's ships and props into the tiles.
  void fill(const Scene& scene);

  const Squares& squares() const { return squares_; }
  int tile_at(int column, int row) const { return row * squares_.all().columns + column; }
  // Rising.
  std::span<const int> ships_in(int tile) const { return ships_.between(tile, tile + 1); }
  std::span<const int> props_in(int tile) const { return props_.between(tile, tile + 1); }
  // What it takes to send a window, in ships' worth.
  int load(const Window& window) const;
  // How far anything that is drawn reaches from its position, beyond a ship's size.
  float largest_prop() const { return largest_prop_; }

 private:
  struct Sorted {
    template <class TileOf>
    void sort(int count, int tiles, const TileOf& tile_of);
    std::span<const int> between(int first_tile, int end_tile) const {
      return {items.data() + starts[first_tile], items.data() + starts[end_tile]};
    }

    std::vector<int> tiles_of_items;
    std::vector<int> starts;
    std::vector<int> items;
  };

  Squares squares_;
  Sorted ships_;
  Sorted props_;
  float largest_prop_ = 0;
};

}  // namespace arena
