// Drawings of mazes: read, and then flown through.

#include "common/games/maze/layout.hpp"
#include "common/stock/stock.hpp"
#include "tests/fuzz/flight.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/pilots.hpp"

namespace arena::fuzz {
namespace {

std::string drawing_of(const maze::Layout& layout, std::string_view line_end) {
  std::string drawing;
  for (int block = 0; block < std::ssize(layout.solid); ++block) {
    drawing += block == layout.start ? 'S' : block == layout.exit ? 'E' : ".#"[layout.solid[block]];
    if ((block + 1) % layout.columns == 0) drawing += line_end;
  }
  return drawing;
}

Inputs maze_seeds() {
  return {drawing_of(maze::generate_layout(1, 2, 1), "\n"),
          drawing_of(maze::generate_layout(2, 3, 3), "\r"),
          "\xef\xbb\xbf" + drawing_of(maze::generate_layout(3, 8, 5), " \r\n"), "se",
          "s" + std::string(maze::kMostDrawnBlocks - 2, ' ') + "e"};
}

bool run_maze(std::string_view input) {
  // One pilot knows the way, and the other runs into walls.
  static const GameInfo& game = find_game("maze");
  static const std::vector<Squad> squads{fixed_squad(1, {stock_for("maze")[0]->file.pilot}),
                                         fixed_squad(1, {test::random_pilot(game, "", {}, 1)})};
  std::optional<Match> match;
  if (!accepts([&] {
        match.emplace(MatchSpec{.game = &game, .squads = squads, .drawing = std::string(input)});
      })) {
    return false;
  }
  fly(*match, 12);
  return true;
}

}  // namespace

Target maze_target() {
  return {"maze", Target::Form::text, maze_seeds, run_maze};
}

}  // namespace arena::fuzz
