#include "server/sessions/requests.hpp"

#include <spdlog/spdlog.h>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "server/sessions/moderation.hpp"

namespace arena {
namespace {

// What a request that moves a whole pilot counts as.
constexpr int kRequestsPerCostlyOne = 10;

// The ship that a request names, if any.
template <class Body>
std::optional<int> ship_of(const Body& body) {
  if (!body.has_ship()) return std::nullopt;
  return static_cast<int>(std::min<std::uint32_t>(body.ship(), INT_MAX));
}

Region region_of(const proto::View& view) {
  const Point far{view.x() + view.width(), view.y() + view.height()};
  if (!std::isfinite(far.x) || !std::isfinite(far.y) || view.width() < 0 || view.height() < 0) {
    throw Error("a view needs finite numbers, and a width and height that aren't negative");
  }
  return {{view.x(), view.y()}, far};
}

struct ArenaRequest {
  void handle() const {
    switch (message.body_case()) {
      case proto::ClientMessage::kWatch:
        return watch(message.watch());
      case proto::ClientMessage::kView:
        session.look_at(region_of(message.view()));
        return accept();
      case proto::ClientMessage::kFollow:
        return follow(ship_of(message.follow()));
      case proto::ClientMessage::kPlaceTarget:
        return place_target(message.place_target());
      case proto::ClientMessage::kMoveTarget:
        return move_target(message.move_target());
      case proto::ClientMessage::kSetLearning:
        return as_host("change learning", [body = message.set_learning()](LiveArena& arena) {
          arena.set_learning(body.on(), ship_of(body));
        });
      case proto::ClientMessage::kSetGravity:
        return as_host("change gravity", [on = message.set_gravity().on()](LiveArena& arena) {
          arena.match().set_gravity(on);
        });
      case proto::ClientMessage::kReset:
        return as_host("reset the arena",
                       [nets = message.reset().nets()](LiveArena& arena) { arena.reset(nets); });
      case proto::ClientMessage::kSetPace:
        return as_host("pause or change the speed", [body = message.set_pace()](LiveArena& arena) {
          if (body.has_speed()) arena.set_speed(static_cast<int>(body.speed()));
          if (body.has_paused()) arena.set_paused(body.paused());
        });
      case proto::ClientMessage::kSaveShip:
        return save_ship(ship_of(message.save_ship()));
      case proto::ClientMessage::kLaunch:
        account().need_login("launch a pilot");
        session.spend_requests(kRequestsPerCostlyOne);
        return hub.league().launch(account(), message.launch(), arena(), asker(),
                                   hub.responder(asker()));
      case proto::ClientMessage::kRecall:
        account().need_login("recall a pilot");
        return submit([name = message.recall().name(), who = account()](
                          LiveArena& arena, proto::Reply&) { arena.guests().recall(name, who); });
      case proto::ClientMessage::kBoard:
        return board(message.board().on());
      case proto::ClientMessage::kSteer:
        return steer(message.steer());
      case proto::ClientMessage::kLeague:
        if (message.league().action() == proto::LeagueRequest::DOWNLOAD ||
            !message.league().pilot().empty())
          session.spend_requests(kRequestsPerCostlyOne);
        return hub.league().ask(account(), message.league(), hub.responder(asker()));
      case proto::ClientMessage::kListSessions:
        return tell_sessions();
      case proto::ClientMessage::kKick:
        account().need_host("kick");
        kick(hub, message.kick());
        return accept();
      case proto::ClientMessage::kHello:
        throw Error("this session has already had its Hello");
      case proto::ClientMessage::BODY_NOT_SET:
        throw Error("the request is empty, or newer than this server");
    }
  }

  void accept(proto::Reply reply = {}) const {
    reply.set_id(message.id());
    session.reply(std::move(reply));
  }

  const Account& account() const { return session.account(); }
  Asker asker() const { return {session.id(), message.id()}; }

  int arena() const {
    return message.arena().empty() ? session.watched().value_or(0)
                                   : hub.find_arena(message.arena());
  }

  void submit(std::function<void(LiveArena&, proto::Reply&)> run) const {
    hub.arenas().submit({arena(), asker(), std::move(run)});
  }

  void as_host(std::string_view action, std::function<void(LiveArena&)> run) const {
    account().need_host(action);
    spdlog::info("the host asks to {} in arena {}", action, hub.feed(arena()).stage().arena);
    submit([run = std::move(run)](LiveArena& arena, proto::Reply&) { run(arena); });
  }

  void tell_sessions() const {
    account().need_host("list sessions");
    proto::Reply reply;
    *reply.mutable_table() = list_sessions(hub);
    accept(std::move(reply));
  }

  void watch(const proto::Watch& body) const {
    if (body.has_view() && !body.compact()) throw Error("a view needs compact frames");
    session.watch(hub.find_arena(body.arena()), body.compact(),
                  body.has_view() ? std::optional(region_of(body.view())) : std::nullopt);
    accept();
  }

  void follow(std::optional<int> ship) const {
    if (!session.watched()) throw Error("watch an arena before following a ship in it");
    const int ships = hub.feed(*session.watched()).scene().ships();
    if (ship >= ships) throw Error("there is no ship {}; ids go from 0 to {}", *ship, ships - 1);
    session.follow(ship);
    accept();
  }

  void place_target(const proto::PlaceTarget& body) const {
    session.note_target(arena());
    PlaceTarget command{{body.x(), body.y()}, ship_of(body), session.id(), !account().is_host()};
    for (const Scene::Target& target : hub.feed(arena()).scene().targets) {
      if (!hub.sessions().contains(target.owner)) command.absent_owners.push_back(target.owner);
    }
    submit([command](LiveArena& arena, proto::Reply& reply) {
      reply.set_target(arena.place_target(command));
    });
  }

  void move_target(const proto::MoveTarget& body) const {
    session.note_target(arena());
    MoveTarget command{body.target(), {body.x(), body.y()}};
    if (!account().is_host()) command.owner = session.id();
    submit([command](LiveArena& arena, proto::Reply&) { arena.move_target(command); });
  }

  void save_ship(std::optional<int> ship) const {
    session.spend_requests(kRequestsPerCostlyOne);
    submit([ship, who = account()](LiveArena& arena, proto::Reply& reply) {
      reply.set_file(encode_pilot(arena.save_ship(ship, who)));
    });
  }

  void board(bool on) const {
    account().need_login("fly a ship");
    if (!on) {
      session.set_seat(std::nullopt);
      return accept();
    }
    session.spend_requests(kRequestsPerCostlyOne);
    submit([id = session.id(), who = account()](LiveArena& arena, proto::Reply& reply) {
      arena.guests().board(id, who, arena.time_ms());
      reply.set_ship(arena.match().ships() - 1);
    });
    session.set_seat(arena());
  }

  void steer(const proto::Steer& body) const {
    account().need_login("fly a ship");
    if (body.actions_size() > limits::kPilotOutputs)
      throw Error("that is more actions than any game has");
    submit([id = session.id(), actions = std::vector(body.actions().begin(), body.actions().end())](
               LiveArena& arena, proto::Reply&) {
      arena.guests().steer(id, actions, arena.time_ms());
    });
  }

  Hub& hub;
  Session& session;
  const proto::ClientMessage& message;
};

}  // namespace

void handle_request(Hub& hub, Session& session, const proto::ClientMessage& message) {
  ArenaRequest{hub, session, message}.handle();
}

}  // namespace arena
