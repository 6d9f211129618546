#include "client/viewer/model/commands.hpp"

#include <fmt/core.h>

#include "client/viewer/model/colour.hpp"
#include "client/viewer/model/saving.hpp"
#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"
#include "proto/session.pb.h"

namespace arena::viewer {
namespace {

const Sight& newest(const Session& session) {
  return session.feed()->timeline.newest();
}

template <class Request>
void aim(Request& request, const Session& session, Point position) {
  const Point inside = bounds(session.feed()->stage).nearest(position);
  request.set_x(inside.x);
  request.set_y(inside.y);
}

void scale_speed(Session& session, double factor) {
  proto::ClientMessage message;
  message.mutable_set_pace()->set_speed(static_cast<std::uint32_t>(
      std::clamp<double>(newest(session).speed * factor, 1, limits::kSpeed)));
  session.command(std::move(message));
}

void reset(Session& session, bool nets) {
  proto::ClientMessage message;
  message.mutable_reset()->set_nets(nets);
  session.command(std::move(message), nets ? "Ships reset, with new nets" : "Ships reset");
}

void keep_pilot(const proto::Reply& reply, const std::string& name, Notices& notices) {
  try {
    if (!reply.refusal().empty()) throw Error("{}", reply.refusal());
    std::error_code unknown;  // the path is then a relative one
    const auto path = write_new_pilot(std::filesystem::current_path(unknown), name, reply.file());
    notices.post("Saved as " + printable(path.string()), colour::kGreen);
  } catch (const Error& error) {
    notices.post("Not saved: " + printable(error.what()), colour::kRed);
  }
}

}  // namespace

void place_target(Session& session, Point position) {
  proto::ClientMessage message;
  aim(*message.mutable_place_target(), session, position);
  if (const auto ship = session.feed()->followed) message.mutable_place_target()->set_ship(*ship);
  session.command(std::move(message));
}

void move_target(Session& session, std::uint32_t target, Point position) {
  proto::ClientMessage message;
  aim(*message.mutable_move_target(), session, position);
  message.mutable_move_target()->set_target(target);
  session.command(std::move(message));
}

bool is_learning(const Feed& feed) {
  const Sight& scene = feed.timeline.newest();
  if (feed.followed) return has_status(scene, *feed.followed, Scene::kLearning);
  return scene.learning() > 0;
}

void toggle_learning(Session& session) {
  const Feed& feed = *session.feed();
  const bool on = !is_learning(feed);
  proto::ClientMessage message;
  message.mutable_set_learning()->set_on(on);
  if (feed.followed) message.mutable_set_learning()->set_ship(*feed.followed);
  const std::string who = feed.followed ? feed.stage.ship_name(*feed.followed) : "Every ship";
  session.command(std::move(message), fmt::format("{} is {}", who, on ? "learning" : "frozen"));
}

void save_pilot(Session& session) {
  const Feed& feed = *session.feed();
  proto::ClientMessage message;
  proto::SaveShip& save = *message.mutable_save_ship();
  if (feed.followed) save.set_ship(*feed.followed);
  const std::string name =
      feed.followed ? feed.stage.ship_name(*feed.followed) : feed.stage.arena + " champion";
  session.request(std::move(message), [&session, name](const proto::Reply& reply) {
    keep_pilot(reply, name, session.notices());
  });
}

void toggle_flying(Session& session) {
  session.board(!session.flying());
}

void toggle_gravity(Session& session) {
  const bool on = !newest(session).gravity;
  proto::ClientMessage message;
  message.mutable_set_gravity()->set_on(on);
  session.command(std::move(message), on ? "Gravity on" : "Gravity off");
}

void toggle_pause(Session& session) {
  proto::ClientMessage message;
  message.mutable_set_pace()->set_paused(!newest(session).paused);
  session.command(std::move(message));
}

void speed_up(Session& session) {
  scale_speed(session, 2);
}

void slow_down(Session& session) {
  scale_speed(session, 0.5);
}

void reset_ships(Session& session) {
  reset(session, false);
}

void reset_ships_and_nets(Session& session) {
  reset(session, true);
}

}  // namespace arena::viewer
