// The bar at the bottom: the host's buttons and what to try next, or the keys of a ship that is
// flown by hand, or a recording's controls.
#pragma once

#include "client/viewer/model/source.hpp"
#include "client/viewer/panels/replay_controls.hpp"
#include "client/viewer/panels/sheet.hpp"

namespace arena::viewer {

class ControlBar {
 public:
  void show(Rect place, Source& source, Sheet& sheet);

 private:
  ReplayControls replay_controls_;
};

}  // namespace arena::viewer
