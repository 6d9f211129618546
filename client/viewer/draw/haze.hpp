// What stands in for ships wherever the viewer doesn't have them one by one: their density. It
// fades into the ships and out of them, so a zoom has neither a gap nor a jump.
#pragma once

#include "client/viewer/draw/density_map.hpp"
#include "client/viewer/model/sighting.hpp"

namespace arena::viewer {

class Haze {
 public:
  explicit Haze(SDL_Renderer* renderer) : map_(renderer, 400, 240) {}

  void draw(const Sighting& sighting, float seconds);
  // Of the ships that it gives way to, from 0 to 1.
  float clarity() const { return clarity_.value_or(1); }

 private:
  void advance(const Sight::Part& part, float seconds);

  DensityMap map_;
  std::shared_ptr<const Density> older_;
  std::shared_ptr<const Density> newer_;
  float change_ = 1;  // from the older to the newer
  Rect clearing_;     // where there are, or last were, ships
  std::optional<float> clarity_;
};

}  // namespace arena::viewer
