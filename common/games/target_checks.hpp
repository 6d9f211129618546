// What every game asks of a spectator's target.
#pragma once

#include "common/core/error.hpp"
#include "common/sim/game.hpp"

namespace arena {

inline void check_inside(Point at, Point bounds) {
  const bool inside = at.x >= 0 && at.x <= bounds.x && at.y >= 0 && at.y <= bounds.y;
  if (!inside) {
    throw Error("({:g}, {:g}) is outside the arena, which is {:g} by {:g}", at.x, at.y, bounds.x,
                bounds.y);
  }
}

inline void check_mover(const MoveTarget& command, std::uint32_t owner) {
  if (command.owner && *command.owner != owner) {
    throw Error("only the host or whoever placed a target can move it");
  }
}

}  // namespace arena
