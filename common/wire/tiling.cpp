#include "common/wire/tiling.hpp"

#include <cmath>
#include <numeric>

namespace arena {
namespace {

// Larger tiles send more that is off screen. With smaller ones more ships cross a border, which
// costs five times as much as flying on.
constexpr float kShipsPerTile = 16;
constexpr float kSmallestTile = 128;

// Views are given by peers, and may be anywhere.
std::int32_t tamed_units(float pixels) {
  constexpr float kFarthest = 1e8;
  return static_cast<std::int32_t>(std::clamp(pixels, -kFarthest, kFarthest) * kUnitsPerPixel);
}

std::int32_t tile_size(Point arena_size, int ships) {
  const float area = arena_size.x * arena_size.y * kShipsPerTile / static_cast<float>(ships);
  return tamed_units(std::max(std::sqrt(area), kSmallestTile));
}

}  // namespace

Region Window::region() const {
  const auto corner = [this](int column, int row) {
    return Point{static_cast<float>(column), static_cast<float>(row)} *
           (static_cast<float>(size) / kUnitsPerPixel);
  };
  return {corner(left, top), corner(left + columns, top + rows)};
}

Squares::Squares(Point arena_size, std::int32_t size)
    : last_x_(std::max(tamed_units(arena_size.x) - 1, 0)),
      last_y_(std::max(tamed_units(arena_size.y) - 1, 0)),
      per_unit_(1.0 / size),
      all_{size, 0, 0, column(last_x_) + 1, row(last_y_) + 1} {}

Window Squares::under(Region view) const {
  const int left = column(tamed_units(view.low.x));
  const int top = row(tamed_units(view.low.y));
  return {all_.size, left, top, column(tamed_units(view.high.x)) - left + 1,
          row(tamed_units(view.high.y)) - top + 1};
}

Tiling::Tiling(Point arena_size, int ships) : squares_(arena_size, tile_size(arena_size, ships)) {}

// A counting sort, which keeps their order within a tile.
template <class TileOf>
void Tiling::Sorted::sort(int count, int tiles, const TileOf& tile_of) {
  tiles_of_items.resize(count);
  items.resize(count);
  starts.assign(tiles + 1, 0);
  for (int item = 0; item < count; ++item) ++starts[tiles_of_items[item] = tile_of(item)];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (int item = count - 1; item >= 0; --item) items[--starts[tiles_of_items[item]]] = item;
}

void Tiling::fill(const Scene& scene) {
  const auto tile_of = [squares = squares_](std::int32_t x, std::int32_t y) {
    return squares.row(y) * squares.all().columns + squares.column(x);
  };
  const int tiles = squares_.all().squares();
  ships_.sort(scene.ships(), tiles, [&](int ship) {
    return tile_of(scene.columns[Scene::kX][ship], scene.columns[Scene::kY][ship]);
  });
  std::uint32_t largest = 0;
  props_.sort(static_cast<int>(scene.props.size()), tiles, [&](int index) {
    const Scene::Prop& prop = scene.props[index];
    largest = std::max(largest, prop.size);
    return tile_of(prop.x, prop.y);
  });
  largest_prop_ = static_cast<float>(largest) / kUnitsPerPixel;
}

int Tiling::load(const Window& window) const {
  constexpr int kPropsPerShip = 3;
  constexpr int kEmptyTilesPerShip = 2;
  std::size_t ships = 0;
  std::size_t props = 0;
  for (int row = window.top; row < window.top + window.rows; ++row) {
    const int first = tile_at(window.left, row);
    ships += ships_.between(first, first + window.columns).size();
    props += props_.between(first, first + window.columns).size();
  }
  return std::max(static_cast<int>(ships + props / kPropsPerShip),
                  window.squares() / kEmptyTilesPerShip);
}

}  // namespace arena
