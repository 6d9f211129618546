// The leading ships.
#pragma once

#include <vector>

#include "client/viewer/draw/sprites.hpp"
#include "client/viewer/model/source.hpp"

namespace arena::viewer {

class Scoreboard {
 public:
  void show(Rect room, Source& source, Sprites& portraits, float seconds);

 private:
  // Taken a few times a second, so that rows stay still long enough to read and to click.
  std::vector<ShipStanding> leaders_;
  std::optional<ShipStanding> followed_;
  float age_seconds_ = 0;
};

}  // namespace arena::viewer
