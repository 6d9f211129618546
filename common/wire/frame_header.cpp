#include "common/wire/frame_header.hpp"

#include <algorithm>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"

namespace arena {

void write_header(const Scene& scene, proto::Frame& frame) {
  frame.set_tick(scene.tick);
  frame.set_time_ms(scene.time_ms);
  frame.set_ships(scene.ships());
  frame.set_resets(scene.resets);
  frame.set_paused(scene.paused);
  frame.set_gravity(scene.gravity);
  frame.set_speed(scene.speed);
  frame.set_pace_percent(scene.pace_percent);
  frame.set_dials(scene.dials.size());
  frame.set_caption(scene.caption);
  frame.set_banner(scene.banner);
  for (const Scene::Target& target : scene.targets) {
    proto::Frame::Target& out = *frame.add_targets();
    out.set_id(target.id);
    out.set_owner(target.owner);
    out.set_x(target.x);
    out.set_y(target.y);
    out.set_ships(target.ships);
  }
  for (const Scene::Arrival& arrival : scene.arrivals) {
    proto::Frame::Arrival& out = *frame.add_arrivals();
    out.set_target(arrival.target);
    out.set_ship(arrival.ship);
    out.set_x(arrival.x);
    out.set_y(arrival.y);
    out.set_rivals(arrival.rivals);
  }
}

void write_flash(const Scene::Flash& flash, proto::Frame& frame) {
  proto::Frame::Flash& out = *frame.add_flashes();
  out.set_x(flash.x);
  out.set_y(flash.y);
  out.set_rgba(flash.colour);
  out.set_text(flash.text);
}

void read_header(const proto::Frame& frame, Scene& scene) {
  constexpr std::uint64_t kLongestTime = std::uint64_t{1} << 53;
  if (frame.tick() > kLongestTime || frame.time_ms() > kLongestTime) {
    throw Error("a frame's time is out of range");
  }
  scene.tick = static_cast<Tick>(frame.tick());
  scene.time_ms = static_cast<std::int64_t>(frame.time_ms());
  scene.resets = frame.resets();
  scene.paused = frame.paused();
  scene.gravity = frame.gravity();
  scene.speed = static_cast<int>(std::clamp<std::uint32_t>(frame.speed(), 1, limits::kSpeed));
  scene.pace_percent = static_cast<int>(std::min<std::uint32_t>(frame.pace_percent(), 100));
  scene.caption = printable(frame.caption().substr(0, limits::kLabelBytes));
  scene.banner = printable(frame.banner().substr(0, limits::kLabelBytes));
  scene.flashes.clear();
  for (const auto& flash : frame.flashes()) {
    if (scene.flashes.size() == limits::kShipsPerArena) break;
    scene.flashes.push_back({flash.x(), flash.y(), flash.rgba(),
                             printable(flash.text().substr(0, limits::kLabelBytes))});
  }
  scene.targets.clear();
  for (const auto& target : frame.targets()) {
    scene.targets.push_back({target.id(), target.owner(), target.x(), target.y(), target.ships()});
  }
  scene.arrivals.clear();
  for (const auto& arrival : frame.arrivals()) {
    if (arrival.ship() >= frame.ships()) throw Error("a frame names a ship that it doesn't have");
    scene.arrivals.push_back(
        {arrival.target(), arrival.ship(), arrival.x(), arrival.y(), arrival.rivals()});
  }
}

void check_sizes(const proto::Frame& frame) {
  if (frame.ships() > limits::kShipsPerArena || frame.props() > limits::kPropsPerScene ||
      frame.dials() > kMaxDials) {
    throw Error("a frame has too many ships, props or dials");
  }
  if (std::max(frame.targets_size(), frame.arrivals_size()) > limits::kTargetsPerArena) {
    throw Error("a frame has more than the limit of {} targets", limits::kTargetsPerArena);
  }
}

void check_checksum(const proto::Frame& frame, std::uint32_t checksum) {
  if (checksum != frame.checksum()) throw WrongChecksum(frame, checksum);
}

void refuse_gap(const proto::Frame& frame) {
  throw Error("frame {} builds on frame {}, which never came", frame.sequence(), frame.base());
}

}  // namespace arena
