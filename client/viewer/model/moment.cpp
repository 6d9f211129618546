#include "client/viewer/model/moment.hpp"

#include <unordered_map>

namespace arena::viewer {
namespace {

float reading(const Stage& stage, const Scene& scene, int ship, int index) {
  return static_cast<float>(scene.dials[index][ship]) * stage.dials[index].scale;
}

Moment::Prop in_pixels(const Scene::Prop& prop) {
  return {static_cast<int>(prop.shape), to_pixels(prop.x, prop.y),
          static_cast<float>(prop.size) / kUnitsPerPixel};
}

}  // namespace

float Moment::dial(const Stage& stage, int ship, int index) const {
  return std::lerp(reading(stage, scene, ship, index), reading(stage, next, ship, index),
                   share_for(ship));
}

float Moment::angle(const Stage& stage, int ship, int index, float turn) const {
  const float from = reading(stage, scene, ship, index) * turn;
  const float sweep = std::remainder(reading(stage, next, ship, index) * turn - from, 360.F);
  return (from + sweep * share_for(ship)) * (kTurn / 360);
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
