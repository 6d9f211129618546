// Celebrations: a ripple where a ship reaches its goal, a burst where one wins a target, and the
// flashes that a game sends.
#pragma once

#include <vector>

#include "client/viewer/draw/canvas.hpp"
#include "client/viewer/model/sighting.hpp"

namespace arena::viewer {

class Fireworks {
 public:
  struct Flash {
    Point position;
    Rgba colour = 0;
    std::string text;
    float progress = 0;  // from 0 to 1
  };

  // Lights what happened between two scenes. Ripples and flashes are only for `region`.
  void step(const Stage& stage, const Sight& before, const Sight& after, Rect region);
  void advance(float seconds);
  void draw(Canvas& canvas, const Sighting& sighting) const;
  // Their words are for the caller to write.
  const std::vector<Flash>& flashes() const { return flashes_; }

 private:
  struct Firework {
    Point position;
    int ship = 0;
    std::uint32_t seed = 0;
    float progress = 0;  // from 0 to 1
  };

  std::vector<Firework> ripples_;
  std::vector<Firework> bursts_;
  std::vector<Flash> flashes_;
};

}  // namespace arena::viewer
