// Every game there is.
#pragma once

#include <string_view>
#include <vector>

#include "common/sim/game.hpp"

namespace arena {

const std::vector<GameInfo>& catalogue();

// Throws with the choices if there is no such game.
const GameInfo& find_game(std::string_view name);

}  // namespace arena
