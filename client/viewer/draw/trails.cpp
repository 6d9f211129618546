#include "client/viewer/draw/trails.hpp"

namespace arena::viewer {
namespace {

constexpr std::size_t kPoints = 24;
constexpr std::size_t kFollowedPoints = 120;
constexpr int kFastestSpeed = 4;  // beyond it, scenes are too far apart to show a path

}  // namespace

void Trails::step(const Sight& before, const Sight& after) {
  if (after.resets != before.resets || after.speed > kFastestSpeed) paths_.clear();
  if (after.tick == before.tick) return;
  const Moment moment{before, after};
  for (auto& [ship, path] : paths_) {
    if (!moment.has(ship) || moment.jumps(ship)) path.clear();
    if (const std::optional<int> row = after.row(ship)) path.push_back(after.position(*row));
  }
}

void Trails::draw(Canvas& canvas, const Sighting& sighting) {
  const float detail = sighting.detail();
  std::map<int, std::vector<Point>> kept;
  std::vector<Point> on_screen;
  for (const auto& [ship, position] : sighting.ships) {
    const bool followed = ship == sighting.followed;
    if (!followed && detail <= 0) continue;
    std::vector<Point>& path = kept[ship] = std::move(paths_[ship]);
    const std::size_t points = followed ? kFollowedPoints : kPoints;
    if (path.size() > points)
      path.erase(path.begin(), path.end() - static_cast<std::ptrdiff_t>(points));

    on_screen.clear();
    for (const Point point : path) on_screen.push_back(sighting.camera.to_screen(point));
    on_screen.push_back(sighting.camera.to_screen(position));
    const float width = std::clamp(sighting.ship_size() * 0.06F, 1.5F, 8.F);
    canvas.streak(on_screen, width, fade(livery(ship).main, followed ? 0.9F : 0.5F * detail));
  }
  paths_ = std::move(kept);
}

}  // namespace arena::viewer
