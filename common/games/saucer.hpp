// How thruster ships look.
#pragma once

#include "common/sim/stage.hpp"

namespace arena {

// Sets the stage's bodies, nozzles and ship size.
void dress_as_saucers(Stage& stage);

}  // namespace arena
