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

  void advance(float seconds, const Timeline::OnStep& on_step) {
    timeline.advance(seconds * 1000.0, on_step);
    while (inspections.size() > 1 && inspections[1].time_ms <= timeline.clock().now_ms()) {
      inspections.pop_front();
    }
  }
};

}  // namespace arena::viewer
