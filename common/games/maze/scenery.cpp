#include "common/games/maze/scenery.hpp"

#include "common/games/drawing.hpp"

namespace arena::maze {
namespace {

// Boxes over every run of solid blocks, across and down, `inset` from their edges.
void draw_runs(const Layout& layout, const Walls& walls, float inset, Rgba colour,
               Drawing& drawing) {
  const Point half = Point{1, 1} * (kBlockSize / 2 - inset);
  const auto solid = [&](int column, int row) {
    return column >= 0 && row >= 0 && column < layout.columns && row < layout.rows &&
           layout.solid[row * layout.columns + column] != 0;
  };
  for (int row = 0; row < layout.rows; ++row) {
    for (int column = 0; column < layout.columns; ++column) {
      for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}}) {
        if (!solid(column, row) || solid(column - dx, row - dy)) continue;
        int length = 1;
        while (solid(column + length * dx, row + length * dy)) ++length;
        const bool in_a_column = solid(column, row - 1) || solid(column, row + 1);
        if (length == 1 && (dy == 1 || in_a_column)) continue;
        const int first = row * layout.columns + column;
        const int last = first + (length - 1) * (dx + dy * layout.columns);
        drawing.add(box(walls.centre_of(first) - half, walls.centre_of(last) + half),
                    plain(colour, colour));
      }
    }
  }
}

}  // namespace

Stage::Body scenery(const Layout& layout, const Walls& walls) {
  Drawing drawing;
  draw_runs(layout, walls, 0, 0x5a6cb4ff, drawing);
  draw_runs(layout, walls, 3, 0x232b55ff, drawing);
  drawing.add(disc(walls.centre_of(layout.start), 32), plain(0x9fd8ff30, 0x9fd8ff30));
  for (const float radius : {38.0f, 30.0f, 22.0f, 14.0f}) {
    constexpr Rgba kGlow = (kExitColour & 0xffffff00) | 0x48;
    drawing.add(disc(walls.centre_of(layout.exit), radius), plain(kGlow, kGlow));
  }
  return drawing.done();
}

}  // namespace arena::maze
