#include "client/viewer/model/sighting.hpp"

namespace arena::viewer {

Sighting::Sighting(const Feed& feed, const Camera& camera)
    : stage(feed.stage),
      camera(camera),
      moment(feed.timeline.moment()),
      paused(feed.held || moment.scene.paused),
      followed(feed.followed && moment.has(*feed.followed) ? feed.followed : std::nullopt),
      targets(feed.timeline.targets()) {
  // Limbs, exhaust and trails reach into view before their ship does.
  const Rect reach = camera.visible().grown(3 * stage.ship_size);
  for (int row = 0; row < moment.scene.ships(); ++row) {
    const int ship = moment.scene.id(row);
    const Point position = moment.position(ship);
    if (reach.contains(position) && ship != followed) ships.push_back({ship, position});
  }
  if (followed) ships.push_back({*followed, moment.position(*followed)});
  if (!feed.inspections.empty()) rays = feed.inspections.front().rays;
}

float Sighting::detail() const {
  if (crowded()) return 0;
  return ramp(static_cast<float>(ships.size()), 160, 60) * ramp(ship_size(), 6, 14);
}

std::optional<int> Sighting::ship_at(Point on_screen) const {
  constexpr float kSmallestReach = 5;  // on screen
  const Point position = camera.to_arena(on_screen);
  float reach = std::max(stage.ship_size / 2, kSmallestReach / camera.zoom());
  std::optional<int> nearest;
  for (const Ship& ship : ships) {
    const float distance = length(ship.position - position);
    if (distance > reach) continue;
    reach = distance;
    nearest = ship.id;
  }
  return nearest;
}

}  // namespace arena::viewer
