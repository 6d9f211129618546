// A net as columns of neurons that light up, joined by the connections that carry most.
#pragma once

#include "client/viewer/model/geometry.hpp"
#include "client/viewer/model/inspection.hpp"

namespace arena::viewer {

Rgba signed_colour(float value);
// The room that neurons' names get.
float widest(const std::vector<std::string>& names);

// An output has the colour of the nozzle that it is named after.
Rgba output_colour(const Stage& stage, const std::string& name);

// The inspection must have layers.
void show_net(Rect room, const Inspection& inspection, const Stage& stage);

}  // namespace arena::viewer
