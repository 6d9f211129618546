// Where the panels and the arena go in the window, in points.
#pragma once

#include "client/viewer/model/geometry.hpp"

namespace arena::viewer {

inline constexpr Point kSmallestWindow{900, 600};

struct Layout {
  Layout(Point window_size, bool following) : window{{}, window_size}, viewport(window) {
    const bool roomy = window_size.x >= 1200;
    title_bar = viewport.cut_top(48);
    control_bar = viewport.cut_bottom(52);
    between_bars = viewport;
    sidebar = viewport.cut_right(roomy ? 288 : 224);
    ship_panel = viewport.cut_left(!following ? 0 : roomy ? 332 : 290);
  }

  Rect window;
  Rect viewport;
  Rect title_bar;
  Rect control_bar;
  Rect between_bars;
  Rect sidebar;
  Rect ship_panel;
};

}  // namespace arena::viewer
