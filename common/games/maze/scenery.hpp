// How a maze looks.
#pragma once

#include "common/games/maze/layout.hpp"
#include "common/sim/stage.hpp"
#include "common/sim/walls.hpp"

namespace arena::maze {

inline constexpr Rgba kExitColour = 0x4ef0a0ff;

Stage::Body scenery(const Layout& layout, const Walls& walls);

}  // namespace arena::maze
