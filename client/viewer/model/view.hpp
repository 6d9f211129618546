// Which part of a large arena to ask the server for.
#pragma once

#include "client/viewer/model/camera.hpp"

namespace arena::viewer {

// What is on screen, what soon will be, and as much of a margin as comes cheap.
Rect wanted_view(const Stage& stage, const Camera& camera);

// Whether it is worth a message to go from one view to the other.
bool differ(Rect view, Rect other);

}  // namespace arena::viewer
