// A chart of a ship's points a minute over its life.
#pragma once

#include "client/viewer/model/geometry.hpp"
#include "client/viewer/model/inspection.hpp"

namespace arena::viewer {

void show_learning_curve(Rect room, const Inspection& inspection, Rgba ink);

}  // namespace arena::viewer
