// The bar at the top: which arena this is, and how the connection and the server are doing.
#pragma once

#include "client/viewer/model/session.hpp"

namespace arena::viewer {

void show_title_bar(Rect place, const Session& session);

}  // namespace arena::viewer
