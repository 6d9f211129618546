// The server's arenas, to choose from.
#pragma once

#include "client/viewer/model/session.hpp"

namespace arena::viewer {

class ArenaList {
 public:
  // Takes what it needs from the top of `room`.
  void show(Rect& room, Session& session);

 private:
  float scrolled_rows_ = 0;
};

}  // namespace arena::viewer
