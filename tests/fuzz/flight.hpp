// Runs a match that was made from outside input, and looks at it as a server would.
#pragma once

#include "common/match/match.hpp"

namespace arena::fuzz {

// Whatever the match shows must be fit to send and to draw.
void fly(Match& match, int scenes);

}  // namespace arena::fuzz
