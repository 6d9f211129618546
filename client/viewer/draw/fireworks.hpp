// Celebrations: a ripple where a ship reaches its goal, and a burst where one wins a target.
#pragma once

#include <vector>

#include "client/viewer/draw/canvas.hpp"
#include "client/viewer/model/sighting.hpp"

namespace arena::viewer {

class Fireworks {
 public:
  // Lights what happened between two scenes. Ripples are only for goals within `region`.
  void step(const Scene& before, const Scene& after, Rect region);
  void advance(float seconds);
  void draw(Canvas& canvas, const Sighting& sighting) const;

 private:
  struct Firework {
    Point position;
    int ship = 0;
    std::uint32_t seed = 0;
    float progress = 0;  // from 0 to 1
  };

  std::vector<Firework> ripples_;
  std::vector<Firework> bursts_;
};

}  // namespace arena::viewer
