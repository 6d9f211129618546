// The panel of the followed ship: who it is, what it senses and does, and how it has learned.
#pragma once

#include "client/viewer/draw/sprites.hpp"
#include "client/viewer/model/source.hpp"

namespace arena::viewer {

// A ship must be followed.
void show_ship_panel(Rect place, Source& source, Sprites& portraits);

}  // namespace arena::viewer
