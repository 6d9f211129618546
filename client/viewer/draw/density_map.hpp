// Counts of ships as a picture, brighter where they crowd.
#pragma once

#include "client/viewer/draw/texture.hpp"

namespace arena::viewer {

// How many ships in a cell make it white.
float brightest_count(const Density& density, const Stage& stage);

class DensityMap {
 public:
  DensityMap(SDL_Renderer* renderer, int width, int height);

  // Starts an empty picture of a part of the arena.
  void frame(Rect region);
  // Blends in a density where it has cells, by `share`.
  void blend(const Density& density, const Stage& stage, float share = 1);
  void dim(Rect part, float share);
  Texture& finish();

 private:
  struct Pixels {
    int left, top, right, bottom;
  };
  Pixels pixels_in(Rect part) const;

  Image image_;
  Texture texture_;
  Rect region_;
  std::vector<float> levels_;  // 1 is white
};

}  // namespace arena::viewer
