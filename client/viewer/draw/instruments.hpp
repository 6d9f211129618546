// What a ship's instruments read: its dials as bars above it, and the followed ship's rays.
#pragma once

#include "client/viewer/draw/canvas.hpp"
#include "client/viewer/model/sighting.hpp"

namespace arena::viewer {

void draw_dial_bars(Canvas& canvas, const Sighting& sighting);
void draw_rays(Canvas& canvas, const Sighting& sighting);

}  // namespace arena::viewer
