// The sheet that lists every gesture and key.
#pragma once

#include "client/viewer/model/geometry.hpp"

namespace arena::viewer {

// A click anywhere closes it.
void show_help(Rect window, bool& open);

}  // namespace arena::viewer
