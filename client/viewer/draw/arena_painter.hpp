// Draws one stage's arena, layer by layer. It needs a renderer, but no window and no panels.
#pragma once

#include "client/viewer/draw/canvas.hpp"
#include "client/viewer/draw/fireworks.hpp"
#include "client/viewer/draw/haze.hpp"
#include "client/viewer/draw/sprites.hpp"
#include "client/viewer/draw/trails.hpp"
#include "client/viewer/model/exhaust.hpp"

namespace arena::viewer {

class ArenaPainter {
 public:
  ArenaPainter(SDL_Renderer* renderer, const Stage& stage, float pixels_per_point);

  // Takes note of each scene as it comes on screen.
  void step(const Stage& stage, const Sight& before, const Sight& after, const Camera& camera);
  // Drops what lingers from earlier scenes.
  void cut();
  // `seconds` have passed since the last drawing.
  void draw(const Sighting& sighting, float seconds);
  const std::vector<Fireworks::Flash>& flashes() const { return fireworks_.flashes(); }

 private:
  void draw_exhaust(const Sighting& sighting, float seconds);
  void draw_props(const Sighting& sighting);
  void draw_ships(const Sighting& sighting);

  Canvas canvas_;
  Sprites sprites_;
  Haze haze_;
  Trails trails_;
  Fireworks fireworks_;
  Exhaust exhaust_;
  std::vector<Burn> burns_;
  std::vector<Pose> poses_;
  // The ships as they were last seen one by one, to fade out with.
  std::vector<int> last_ships_;
  std::vector<Pose> last_poses_;
  double seconds_ = 0;
};

}  // namespace arena::viewer
