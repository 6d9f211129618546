// The ships that are on screen, and how much decoration a frame can afford for that many.
#pragma once

#include <optional>
#include <vector>

#include "client/viewer/model/camera.hpp"
#include "client/viewer/model/feed.hpp"

namespace arena::viewer {

// One frame's view of a feed: all that drawing and picking need.
struct Sighting {
  struct Ship {
    int id = 0;
    Point position;
  };

  Sighting(const Feed& feed, const Camera& camera);

  // From 1 down to 0 as the screen fills or ships become specks. Names, goals, trails and
  // particles fade with it, which bounds a frame's cost.
  float detail() const;
  // Too many to draw one by one.
  bool swarm() const { return ships.size() > 4000; }
  float ship_size() const { return stage.ship_size * camera.zoom(); }
  std::optional<int> ship_at(Point on_screen) const;

  const Stage& stage;
  const Camera& camera;
  Moment moment;
  std::optional<int> followed;
  std::vector<Ship> ships;  // back to front
  std::vector<Scene::Target> targets;
  std::optional<int> hovered;
};

}  // namespace arena::viewer
