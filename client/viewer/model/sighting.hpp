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
  // The view has too many ships, so the server sends their density.
  bool crowded() const { return moment.scene.part && !moment.scene.part->detail; }
  float ship_size() const { return stage.ship_size * camera.zoom(); }
  bool chosen(int ship) const { return ship == followed || ship == hovered; }
  bool out(int ship) const { return has_status(moment.scene, ship, Scene::kOut); }
  std::optional<int> ship_at(Point on_screen) const;

  const Stage& stage;
  const Camera& camera;
  Moment moment;
  bool paused;
  std::optional<int> followed;  // once the picture has it
  std::vector<Ship> ships;      // back to front
  std::vector<Scene::Target> targets;
  std::span<const Inspection::Ray> rays;  // of the followed ship
  std::optional<int> hovered;
};

}  // namespace arena::viewer
