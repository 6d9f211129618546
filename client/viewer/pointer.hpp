// What the mouse does in the arena: choosing ships, placing and dragging targets, pan and zoom.
#pragma once

#include <optional>

#include "client/viewer/model/session.hpp"
#include "client/viewer/model/sighting.hpp"

namespace arena::viewer {

class Pointer {
 public:
  // Also notes in the sighting which ship is under the mouse, and where a held target is.
  void update(Source& source, Camera& camera, Sighting& sighting, float seconds);

 private:
  struct Press {
    int button = 0;
    std::optional<int> ship;  // as it was when the button went down: ships move on
    std::optional<std::uint32_t> target;
    bool dragged = false;
    std::optional<Point> sent_position;
    float seconds_to_next_send = 0;
  };

  void drag_target(Session& session, Sighting& sighting, Point position, float seconds);
  void click(Source& source, Camera& camera, Point position) const;

  std::optional<Press> press_;
};

}  // namespace arena::viewer
