// A recording's buttons, clock and seek bar.
#pragma once

#include "client/viewer/model/replay.hpp"

namespace arena::viewer {

class ReplayControls {
 public:
  void show(Rect row, Replay& replay);

 private:
  void show_seek_bar(Rect place, Replay& replay);

  bool dragging_ = false;
};

}  // namespace arena::viewer
