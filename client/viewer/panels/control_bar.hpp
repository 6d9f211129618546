// The bar at the bottom: the host's buttons, and what to try next.
#pragma once

#include "client/viewer/model/session.hpp"

namespace arena::viewer {

void show_control_bar(Rect place, Session& session, bool& help_open);

}  // namespace arena::viewer
