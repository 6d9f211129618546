// Where ships are going: their own goals, spectators' targets, and the ring on a chosen ship.
#pragma once

#include "client/viewer/draw/canvas.hpp"
#include "client/viewer/model/sighting.hpp"

namespace arena::viewer {

// Of a spectator's target, on screen.
float target_reach(const Sighting& sighting);

void draw_markers(Canvas& canvas, const Sighting& sighting, double seconds);

}  // namespace arena::viewer
