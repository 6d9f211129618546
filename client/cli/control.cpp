// Commands that act on a live arena: target for anyone, and the host's switches.

#include "client/cli/commands.hpp"
#include "client/cli/remote.hpp"
#include "client/cli/report.hpp"
#include "common/core/limits.hpp"

namespace arena::cli {
namespace {

// One request, which a command's arguments fill in as they are parsed.
struct Control {
  Control(Command program, const std::string& name, const std::string& help)
      : command(program.subcommand(name, help)) {
    state->where.add_flag(command);
    state->report.add_flag(command);
    command.text("--arena", "NAME", *request.mutable_arena(), "By default the server's first");
    command.action([state = state] {
      const proto::Reply reply = Remote(state->where.destination()).ask(state->request);
      if (!state->request.has_place_target()) return state->report.print({{"ok", true}}, "done");
      state->report.print({{"target", reply.target()}},
                          fmt::format("placed target {}", reply.target()));
    });
  }

  template <class Body>
  void add_ship(Body* body, const std::string& help) {
    command.value("--ship", "ID", help,
                  [body](const auto& text) { body->set_ship(parse_number(text, 0, INT_MAX)); });
  }

  template <class Body>
  void add_switch(Body* body) {
    command
        .value("STATE", "on|off", "",
               [body](const std::string& word) {
                 body->set_on(choose("state", word, std::vector<std::string>{"off", "on"}) == 1);
               })
        .required();
  }

  struct State {
    ServerOptions where;
    Report report;
    proto::ClientMessage request;
  };
  std::shared_ptr<State> state = std::make_shared<State>();
  proto::ClientMessage& request = state->request;
  Command command;
};

void add_target(Command program) {
  Control control(program, "target", "Place a target, as a race for all ships nearby");
  proto::PlaceTarget* body = control.request.mutable_place_target();
  const auto pixels = [](const std::string& text) { return parse_number(text, -1e7f, 1e7f); };
  control.command
      .value("X", "N", "Pixels from the left", [=](const auto& x) { body->set_x(pixels(x)); })
      .required();
  control.command
      .value("Y", "N", "Pixels from the top", [=](const auto& y) { body->set_y(pixels(y)); })
      .required();
  control.add_ship(body, "Call this ship alone");
}

void add_switches(Command program) {
  Control learning(program, "learning", "Thaw or freeze ships (host)");
  learning.add_switch(learning.request.mutable_set_learning());
  learning.add_ship(learning.request.mutable_set_learning(), "This ship alone");

  Control gravity(program, "gravity", "Turn gravity on or off (host)");
  gravity.add_switch(gravity.request.mutable_set_gravity());

  Control reset(program, "reset", "Put ships back at their starts and clear their scores (host)");
  reset.command.toggle(
      "--nets", [body = reset.request.mutable_reset()] { body->set_nets(true); },
      "Also undo all that they have learned here");

  Control(program, "pause", "Pause an arena (host)").request.mutable_set_pace()->set_paused(true);
  Control(program, "resume", "End a pause (host)").request.mutable_set_pace()->set_paused(false);

  Control speed(program, "speed", "Fast-forward an arena (host)");
  speed.command
      .value("TIMES", "N", "1 is real time",
             [body = speed.request.mutable_set_pace()](const std::string& text) {
               body->set_speed(parse_number(text, 1, limits::kSpeed));
             })
      .required();
}

void add_arenas(Command program) {
  struct Options {
    ServerOptions where;
    Report report;
  };
  const auto options = std::make_shared<Options>();
  Command command = program.subcommand("arenas", "List a server's arenas");
  options->where.add_flag(command);
  options->report.add_flag(command);
  command.action([options] {
    const Remote remote(options->where.destination());
    Json list = Json::array();
    std::vector<std::vector<std::string>> rows{{"arena", "game", "course", "ships", "spectators"}};
    for (const auto& arena : remote.welcome().arenas().arenas()) {
      list.push_back({{"name", arena.name()},
                      {"game", arena.game()},
                      {"course", arena.course()},
                      {"ships", arena.ships()},
                      {"spectators", arena.spectators()}});
      rows.push_back({arena.name(), arena.game(), arena.course(), std::to_string(arena.ships()),
                      std::to_string(arena.spectators())});
    }
    options->report.print({{"arenas", list}}, table(rows));
  });
}

}  // namespace

void add_control(Command program) {
  add_arenas(program);
  add_target(program);
  add_switches(program);
}

}  // namespace arena::cli
