// What games with rivals have in common: who sits where, and where ships start.
#pragma once

#include "common/sim/game.hpp"

namespace arena {

// An arena counts as one world with a seat for every ship.
struct Seating {
  explicit Seating(const GameSetup& setup)
      : seeds(setup.endless() ? std::vector{setup.seed} : setup.worlds),
        worlds(static_cast<int>(seeds.size())),
        seats(setup.ships / worlds) {}

  int ship(int seat, int world) const { return seat * worlds + world; }
  int world_of(int ship) const { return ship % worlds; }
  std::uint64_t seed(int world) const { return seeds[world]; }

  std::vector<std::uint64_t> seeds;
  int worlds;
  int seats;
};

// Bounds of the same shape that give `ships` as much room each as `bounds` gives `usual`.
inline Point scaled_bounds(Point bounds, int ships, int usual) {
  const float scale = std::sqrt(static_cast<float>(ships) / static_cast<float>(usual));
  return {std::round(bounds.x * scale), std::round(bounds.y * scale)};
}

// A random place in the index-th of `count` plots, away from its edges, so that no two are close.
inline Point spread_out(int index, int count, Point bounds, Random& random) {
  const int columns = static_cast<int>(std::ceil(std::sqrt(count * bounds.x / bounds.y)));
  const int rows = (count + columns - 1) / columns;
  const int row = index / columns;
  const int in_row = std::min(columns, count - row * columns);
  return {(index % columns + random.uniform(0.15f, 0.85f)) * bounds.x / in_row,
          (row + random.uniform(0.15f, 0.85f)) * bounds.y / rows};
}

}  // namespace arena
