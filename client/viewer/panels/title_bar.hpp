// The bar at the top: what is on show, how the connection and the server are doing, and the buttons
// for standings, saving and flying.
#pragma once

#include "client/viewer/model/source.hpp"
#include "client/viewer/panels/sheet.hpp"

namespace arena::viewer {

void show_title_bar(Rect place, Source& source, Sheet& sheet);

}  // namespace arena::viewer
