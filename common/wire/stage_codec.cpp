#include "common/wire/stage_codec.hpp"

#include <cmath>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"
#include "common/sim/scene.hpp"
#include "proto/frame.pb.h"

namespace arena {
namespace {

constexpr float kLongestLength = 1e7;
constexpr float kLargestShip = 1e3;
constexpr int kMostBodies = 64;
constexpr int kMostParts = 256;
constexpr int kMostCorners = 256;
constexpr std::size_t kLongestText = 200;

template <class Number>
Number within(std::string_view what, Number value, double low, double high) {
  if (!(value >= low && value <= high)) throw Error("a stage's {} is out of range", what);
  return value;
}

std::string label(const std::string& text) {
  return printable(std::string_view(text).substr(0, kLongestText));
}

Point offset(float x, float y) {
  return {within("shape", x, -kLargestShip, kLargestShip),
          within("shape", y, -kLargestShip, kLargestShip)};
}

void write_part(const Stage::Part& part, proto::Stage::Part& message) {
  for (const Point corner : part.outline) {
    message.add_outline(static_cast<int>(std::lround(corner.x * kUnitsPerPixel)));
    message.add_outline(static_cast<int>(std::lround(corner.y * kUnitsPerPixel)));
  }
  message.set_paint(static_cast<proto::Stage::Part::Paint>(part.paint));
  message.set_top_rgba(part.top);
  message.set_bottom_rgba(part.bottom);
}

Stage::Part read_part(const proto::Stage::Part& message) {
  Stage::Part part{.paint = static_cast<Paint>(within<int>("paint", message.paint(), 0, 2)),
                   .top = message.top_rgba(),
                   .bottom = message.bottom_rgba()};
  const int corners = within("number of corners", message.outline_size() / 2, 3, kMostCorners);
  for (int i = 0; i < corners; ++i) {
    part.outline.push_back(offset(static_cast<float>(message.outline(2 * i)) / kUnitsPerPixel,
                                  static_cast<float>(message.outline(2 * i + 1)) / kUnitsPerPixel));
  }
  return part;
}

}  // namespace

void write_stage(const Stage& stage, proto::Stage& message) {
  message.set_arena(stage.arena);
  message.set_game(stage.game);
  message.set_course(stage.course);
  message.set_width(stage.width);
  message.set_height(stage.height);
  message.set_ticks_per_second(stage.ticks_per_second);
  message.set_ship_size(stage.ship_size);
  message.set_target_radius(stage.target_radius);
  message.set_score_label(stage.score_label);
  message.set_accepts_targets(stage.accepts_targets);
  for (const Stage::Body& body : stage.bodies) {
    proto::Stage::Body& out = *message.add_bodies();
    for (const Stage::Part& part : body) write_part(part, *out.add_parts());
  }
  for (const Stage::Nozzle& nozzle : stage.nozzles) {
    proto::Stage::Nozzle& out = *message.add_nozzles();
    out.set_name(nozzle.name);
    out.set_x(nozzle.position.x);
    out.set_y(nozzle.position.y);
    out.set_direction_x(nozzle.direction.x);
    out.set_direction_y(nozzle.direction.y);
    out.set_rgba(nozzle.colour);
  }
  for (const Stage::Squad& squad : stage.squads) {
    proto::Stage::Squad& out = *message.add_squads();
    out.set_ships(squad.ships);
    out.set_name(squad.name);
    out.set_pilot(squad.pilot);
  }
  for (const std::string& sign : stage.call_signs) message.add_call_signs(sign);
}

Stage read_stage(const proto::Stage& message) {
  Stage stage{
      .arena = label(message.arena()),
      .game = label(message.game()),
      .course = label(message.course()),
      .width = within("width", message.width(), 1, kLongestLength),
      .height = within("height", message.height(), 1, kLongestLength),
      .ticks_per_second = static_cast<int>(within("tick rate", message.ticks_per_second(), 1, 1e4)),
      .ship_size = within("ship size", message.ship_size(), 1, kLargestShip),
      .target_radius = within("target radius", message.target_radius(), 0, kLargestShip),
      .score_label = label(message.score_label()),
      .accepts_targets = message.accepts_targets()};
  within("number of bodies", message.bodies_size(), 1, kMostBodies);
  for (const auto& body : message.bodies()) {
    within("number of parts", body.parts_size(), 0, kMostParts);
    Stage::Body& out = stage.bodies.emplace_back();
    for (const auto& part : body.parts()) out.push_back(read_part(part));
  }
  within("number of nozzles", message.nozzles_size(), 0, kMaxNozzles);
  for (const auto& nozzle : message.nozzles()) {
    stage.nozzles.push_back({label(nozzle.name()), offset(nozzle.x(), nozzle.y()),
                             offset(nozzle.direction_x(), nozzle.direction_y()), nozzle.rgba()});
  }
  std::uint64_t ships = 0;
  for (const auto& squad : message.squads()) {
    within("number of ships", ships += squad.ships(), 1, limits::kShipsPerArena);
    stage.squads.push_back(
        {static_cast<int>(squad.ships()), label(squad.name()), label(squad.pilot())});
  }
  within("number of call signs", message.call_signs_size(), 1, limits::kShipsPerArena);
  for (const std::string& sign : message.call_signs()) stage.call_signs.push_back(label(sign));
  return stage;
}

}  // namespace arena
