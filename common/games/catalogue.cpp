#include "common/games/catalogue.hpp"

#include "common/core/text.hpp"

namespace arena {

// Each is defined in the file with its game's name.
GameInfo chase_game();
GameInfo race_game();
GameInfo duel_game();
GameInfo maze_game();
GameInfo harvest_game();
GameInfo lander_game();
GameInfo flapper_game();

const std::vector<GameInfo>& catalogue() {
  static const std::vector<GameInfo> games{chase_game(),  race_game(),    duel_game(),
                                           maze_game(),   harvest_game(), lander_game(),
                                           flapper_game()};
  return games;
}

const GameInfo& find_game(std::string_view name) {
  return choose_named("game", name, catalogue());
}

}  // namespace arena
