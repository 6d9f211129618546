#include "common/wire/stage_codec.hpp"

#include <algorithm>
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
constexpr int kMostSceneryParts = 50'000;
constexpr int kMostActions = 64;
constexpr int kMostCorners = 256;

template <class Number>
Number within(std::string_view what, Number value, double low, double high) {
  if (!(value >= low && value <= high)) throw Error("a stage's {} is out of range", what);
  return value;
}

std::string label(const std::string& text) {
  return printable(std::string_view(text).substr(0, limits::kLabelBytes));
}

Point offset(float x, float y, float reach = kLargestShip) {
  return {within("shape", x, -reach, reach), within("shape", y, -reach, reach)};
}

void write_part(const Stage::Part& part, proto::Stage::Part& message) {
  for (const Point corner : part.outline) {
    message.add_outline(static_cast<int>(std::lround(corner.x * kUnitsPerPixel)));
    message.add_outline(static_cast<int>(std::lround(corner.y * kUnitsPerPixel)));
  }
  message.set_paint(static_cast<proto::Stage::Part::Paint>(part.paint));
  message.set_top_rgba(part.top);
  message.set_bottom_rgba(part.bottom);
  message.set_limb(part.limb);
}

Stage::Part read_part(const proto::Stage::Part& message, float reach, int limbs) {
  Stage::Part part{.paint = static_cast<Paint>(within<int>("paint", message.paint(), 0, 2)),
                   .top = message.top_rgba(),
                   .bottom = message.bottom_rgba(),
                   .limb = static_cast<int>(within("limb", message.limb(), 0, limbs))};
  const int corners = within("number of corners", message.outline_size() / 2, 3, kMostCorners);
  for (int i = 0; i < corners; ++i) {
    part.outline.push_back(offset(static_cast<float>(message.outline(2 * i)) / kUnitsPerPixel,
                                  static_cast<float>(message.outline(2 * i + 1)) / kUnitsPerPixel,
                                  reach));
  }
  return part;
}

void write_body(const Stage::Body& body, proto::Stage::Body& message) {
  for (const Stage::Part& part : body) write_part(part, *message.add_parts());
}

Stage::Body read_body(const proto::Stage::Body& message, int most_parts, float reach, int limbs) {
  within("number of parts", message.parts_size(), 0, most_parts);
  Stage::Body body;
  for (const auto& part : message.parts()) body.push_back(read_part(part, reach, limbs));
  return body;
}

void write_instruments(const Stage& stage, proto::Stage& message) {
  for (const Stage::Dial& dial : stage.dials) {
    proto::Stage::Dial& out = *message.add_dials();
    out.set_label(dial.label);
    out.set_unit(dial.unit);
    out.set_scale(dial.scale);
    out.set_full(dial.full);
  }
  if (stage.heading_dial) message.set_heading_dial(*stage.heading_dial);
  for (const Stage::Limb& limb : stage.limbs) {
    proto::Stage::Limb& out = *message.add_limbs();
    out.set_parent(limb.parent);
    out.set_pivot_x(limb.pivot.x);
    out.set_pivot_y(limb.pivot.y);
    out.set_dial(limb.dial);
    out.set_turn(limb.turn);
  }
  for (const Stage::Key& key : stage.keys) {
    proto::Stage::Key& out = *message.add_keys();
    out.set_key(key.key);
    out.set_meaning(key.meaning);
    out.set_action(key.action);
    out.set_level(key.level);
  }
}

void read_instruments(const proto::Stage& message, Stage& stage) {
  const int dials = within("number of dials", message.dials_size(), 0, kMaxDials);
  const auto dial_index = [dials](std::uint32_t index) {
    return static_cast<int>(within("dial", index, 0, dials - 1));
  };
  for (const auto& dial : message.dials()) {
    stage.dials.push_back({label(dial.label()), label(dial.unit()),
                           within("dial", dial.scale(), -1e6, 1e6),
                           within("dial", dial.full(), 0, 1e9)});
  }
  if (message.has_heading_dial()) stage.heading_dial = dial_index(message.heading_dial());
  within("number of limbs", message.limbs_size(), 0, kMostParts);
  for (const auto& limb : message.limbs()) {
    stage.limbs.push_back({static_cast<int>(within("limb", limb.parent(), 0, stage.limbs.size())),
                           offset(limb.pivot_x(), limb.pivot_y()), dial_index(limb.dial()),
                           within("limb", limb.turn(), -360, 360)});
  }
  within("number of keys", message.keys_size(), 0, kMostActions);
  for (const auto& key : message.keys()) {
    stage.keys.push_back({label(key.key()), label(key.meaning()),
                          static_cast<int>(within("key", key.action(), 0, kMostActions - 1)),
                          within("key", key.level(), -1e3, 1e3)});
  }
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
  message.set_shows_goals(stage.shows_goals);
  for (const Stage::Body& body : stage.bodies) write_body(body, *message.add_bodies());
  for (const Stage::Body& shape : stage.shapes) write_body(shape, *message.add_shapes());
  write_body(stage.scenery, *message.mutable_scenery());
  write_instruments(stage, message);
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
    out.set_driver(squad.driver);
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
      .accepts_targets = message.accepts_targets(),
      .shows_goals = message.shows_goals(),
      .scenery = read_body(message.scenery(), kMostSceneryParts, kLongestLength, 0)};
  read_instruments(message, stage);
  within("number of bodies", message.bodies_size(), 1, kMostBodies);
  for (const auto& body : message.bodies()) {
    stage.bodies.push_back(read_body(body, kMostParts, kLargestShip, message.limbs_size()));
  }
  within("number of shapes", message.shapes_size(), 0, kMostBodies);
  for (const auto& shape : message.shapes()) {
    stage.shapes.push_back(read_body(shape, kMostParts, kLargestShip, 0));
  }
  within("number of nozzles", message.nozzles_size(), 0, kMaxNozzles);
  for (const auto& nozzle : message.nozzles()) {
    stage.nozzles.push_back({label(nozzle.name()), offset(nozzle.x(), nozzle.y()),
                             offset(nozzle.direction_x(), nozzle.direction_y()), nozzle.rgba()});
  }
  std::uint64_t ships = 0;
  for (const auto& squad : message.squads()) {
    within("number of ships", ships += squad.ships(), 1, limits::kShipsPerArena);
    stage.squads.push_back({static_cast<int>(squad.ships()), label(squad.name()),
                            label(squad.pilot()), squad.driver()});
  }
  within("number of call signs", message.call_signs_size(), 1, limits::kShipsPerArena);
  for (const std::string& sign : message.call_signs()) stage.call_signs.push_back(label(sign));
  return stage;
}

void check_scene(const Stage& stage, const Scene& scene, int ships_left_out) {
  const auto has_shape = [&](const Scene::Prop& prop) { return prop.shape < stage.shapes.size(); };
  if (scene.ships() + ships_left_out != stage.ships() || scene.dials.size() != stage.dials.size() ||
      !std::ranges::all_of(scene.props, has_shape)) {
    throw Error("a frame doesn't match its stage");
  }
}

}  // namespace arena
