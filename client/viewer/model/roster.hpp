// Finds ships in a stage's squads, whose ids shift as squads come and go.
#pragma once

#include <optional>

#include "common/sim/stage.hpp"

namespace arena::viewer {

// The id in `after` of a ship of `before`. If its squad has gone, whichever ship now has its id.
std::optional<int> same_ship(const Stage& before, int ship, const Stage& after);

// The ship that a session flies by hand.
std::optional<int> ship_driven_by(const Stage& stage, std::uint32_t session);

}  // namespace arena::viewer
