// The fading line behind each ship on screen, which shows how its pilot flies.
#pragma once

#include <map>
#include <vector>

#include "client/viewer/draw/canvas.hpp"
#include "client/viewer/model/sighting.hpp"

namespace arena::viewer {

class Trails {
 public:
  // Adds the scene that has just come on screen.
  void step(const Sight& before, const Sight& after);
  // Also starts a trail for each ship that has come into view, and drops those that left.
  void draw(Canvas& canvas, const Sighting& sighting);

 private:
  std::map<int, std::vector<Point>> paths_;  // by ship; oldest point first
};

}  // namespace arena::viewer
