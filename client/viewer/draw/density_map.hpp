// Any number of ships as one picture, brighter where they crowd.
#pragma once

#include "client/viewer/draw/texture.hpp"
#include "client/viewer/model/moment.hpp"

namespace arena::viewer {

class DensityMap {
 public:
  DensityMap(SDL_Renderer* renderer, int width, int height)
      : image_(width, height), texture_(renderer, width, height) {}

  // Plots the ships that are in `region` of the arena.
  Texture& plot(const Moment& moment, Rect region);

 private:
  Image image_;
  Texture texture_;
};

}  // namespace arena::viewer
