// pilot_probe PILOT: reads a value for each of the game's inputs and prints the pilot's actions,
// tick after tick.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iostream>

#include "common/games/catalogue.hpp"
#include "common/stock/stock.hpp"
#include "tests/exchange/seat.hpp"

int main(int argc, char** argv) try {
  const arena::PilotFile file = arena::load_pilot(argc == 2 ? argv[1] : "");
  const arena::GameInfo& game = arena::find_game(file.game);
  arena::test::Seat seat(file.pilot, game);
  arena::test::Values inputs(game.channels.inputs.size());
  while (std::ranges::all_of(inputs, [](double& input) { return !(std::cin >> input).fail(); })) {
    std::cout << fmt::format("{}\n", fmt::join(seat.tick(inputs), " "));
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
