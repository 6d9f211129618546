// What lies behind the ships: the sky, stars, a grid and the arena's walls.
#pragma once

#include "client/viewer/draw/canvas.hpp"
#include "client/viewer/model/sighting.hpp"

namespace arena::viewer {

void draw_backdrop(Canvas& canvas, const Sighting& sighting, double seconds);

}  // namespace arena::viewer
