// The sheet that lists every gesture and key.
#pragma once

#include "client/viewer/model/source.hpp"
#include "client/viewer/panels/sheet.hpp"

namespace arena::viewer {

// A click anywhere closes it.
void show_help(Rect window, Source& source, Sheet& sheet);

}  // namespace arena::viewer
