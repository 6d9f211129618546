// A stage's walls and ground, drawn as polygons so that they are sharp at any zoom.
#pragma once

#include "client/viewer/draw/canvas.hpp"
#include "client/viewer/model/sighting.hpp"

namespace arena::viewer {

void draw_scenery(Canvas& canvas, const Sighting& sighting);

}  // namespace arena::viewer
