// Everything known about the arena on screen, wherever it comes from.
#pragma once

#include <deque>
#include <optional>

#include "client/viewer/model/inspection.hpp"
#include "client/viewer/model/timeline.hpp"

namespace arena::viewer {

struct Feed {
  std::uint64_t serial = 0;  // differs for each stage received
  Stage stage;
  Timeline timeline;
  std::optional<int> followed;
  std::deque<Inspection> inspections;  // of the followed ship; the first is on screen
  std::optional<int> flown;            // by hand, from this viewer
  bool held = false;                   // the picture stands still, whatever its scene says
  int cuts = 0;                        // how often the picture has skipped to another time
};

}  // namespace arena::viewer
