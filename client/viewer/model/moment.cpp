#include "client/viewer/model/moment.hpp"

#include <unordered_map>

namespace arena::viewer {
namespace {

float reading(const Stage& stage, const Scene& scene, int row, int index) {
  return static_cast<float>(scene.dials[index][row]) * stage.dials[index].scale;
}

Moment::Prop in_pixels(const Scene::Prop& prop) {
  return {static_cast<int>(prop.shape), to_pixels(prop.x, prop.y),
          static_cast<float>(prop.size) / kUnitsPerPixel};
}

}  // namespace

bool Moment::too_far(Point from, Point to) const {
  constexpr float kLongestStep = 150;  // between scenes: 3,000 px a second
  const float limit = kLongestStep * static_cast<float>(std::max({scene.speed, next.speed, 1}));
  const Point step = to - from;
  return step.x * step.x + step.y * step.y > limit * limit;
}

Moment::Course Moment::course(int ship) const {
  const int now = row(ship);
  const std::optional<int> later = next.row(ship);
  const auto out = [](const Scene& in, int row) {
    return (in.columns[Scene::kStatus][row] & Scene::kOut) != 0;
  };
  if (!later || too_far(scene.position(now), next.position(*later)) ||
      (out(scene, now) && !out(next, *later))) {
    return {now, scene, now};
  }
  return {now, next, *later};
}

Point Moment::position(int ship) const {
  const auto& [now, then, later] = course(ship);
  return mix(scene.position(now), then.position(later), share);
}

float Moment::nozzle_level(int ship, int nozzle) const {
  const auto& [now, then, later] = course(ship);
  return std::lerp(scene.nozzle_level(now, nozzle), then.nozzle_level(later, nozzle), share);
}

float Moment::dial(const Stage& stage, int ship, int index) const {
  const auto& [now, then, later] = course(ship);
  return std::lerp(reading(stage, scene, now, index), reading(stage, then, later, index), share);
}

float Moment::angle(const Stage& stage, int ship, int index, float turn) const {
  const auto& [now, then, later] = course(ship);
  const float from = reading(stage, scene, now, index) * turn;
  const float sweep = std::remainder(reading(stage, then, later, index) * turn - from, 360.F);
  return (from + sweep * share) * (kTurn / 360);
}

std::vector<Moment::Prop> Moment::props(Rect region) const {
  std::vector<Prop> seen;
  std::unordered_map<std::uint32_t, std::size_t> places;  // in `seen`, by id
  for (const Scene::Prop& sent : scene.props) {
    const Prop prop = in_pixels(sent);
    if (!region.grown(prop.size).contains(prop.position)) continue;
    places[sent.id] = seen.size();
    seen.push_back(prop);
  }
  for (const Scene::Prop& sent : next.props) {
    const auto place = places.find(sent.id);
    if (place == places.end()) continue;
    Prop& prop = seen[place->second];
    const Prop later = in_pixels(sent);
    if (later.shape != prop.shape || too_far(prop.position, later.position)) continue;
    prop.position = mix(prop.position, later.position, share);
    prop.size = std::lerp(prop.size, later.size, share);
  }
  return seen;
}

}  // namespace arena::viewer
