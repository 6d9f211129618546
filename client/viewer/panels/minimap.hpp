// The whole arena in small, with the part that is on screen. Pressing it moves the camera.
#pragma once

#include "client/viewer/draw/density_map.hpp"
#include "client/viewer/model/sighting.hpp"

namespace arena::viewer {

class Minimap {
 public:
  Minimap(SDL_Renderer* renderer, const Stage& stage);

  // Takes what it needs from the bottom of `room`.
  void show(Rect& room, const Sighting& sighting, Camera& camera);

 private:
  Texture scenery_;
  DensityMap crowd_;
  bool dragging_ = false;
};

}  // namespace arena::viewer
