// Turns a body's vector parts into an anti-aliased picture in one ship's colours.
#pragma once

#include "client/viewer/draw/texture.hpp"

namespace arena::viewer {

// Around all the body's parts.
Rect body_bounds(const Stage::Body& body);

// Shows `window`, in the body's coordinates, enlarged by `scale`.
Image paint_body(const Stage::Body& body, const Livery& livery, Rect window, float scale);

}  // namespace arena::viewer
