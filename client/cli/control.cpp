// Commands that act on a live server: targets, ships that come and go, and the host's switches.

#include "client/cli/commands.hpp"
#include "client/cli/league_command.hpp"
#include "client/cli/output.hpp"
#include "client/cli/remote.hpp"
#include "client/cli/report.hpp"
#include "common/core/limits.hpp"
#include "common/stock/stock.hpp"

namespace arena::cli {
namespace {

// One request, which a command's arguments fill in as they are parsed.
struct Control {
  struct State {
    proto::Reply ask() const { return Remote(where.destination()).ask(request); }

    ServerOptions where;
    Report report;
    proto::ClientMessage request;
  };
  enum class Scope { arena, server };

  Control(Command program, const std::string& name, const std::string& help,
          Scope scope = Scope::arena)
      : command(program.subcommand(name, help)) {
    state->where.add_flag(command);
    state->report.add_flag(command);
    if (scope == Scope::arena) {
      command.text("--arena", "NAME", *request.mutable_arena(), "By default the server's first");
    }
    action([](const State& all) {
      all.ask();
      all.report.print({{"ok", true}}, "done");
    });
  }

  template <class Run>
  void action(const Run& run) {
    command.action([state = state, run] { run(*state); });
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
  control.action([](const Control::State& state) {
    const std::uint32_t target = state.ask().target();
    state.report.print({{"target", target}}, fmt::format("placed target {}", target));
  });
}

void add_save(Command program) {
  const auto output = std::make_shared<Output>();
  Control save(program, "save", "Save a ship's pilot, or the champion of an arena that evolves");
  save.add_ship(save.request.mutable_save_ship(), "The ship; `arena watch` shows ids");
  output->add_flags(save.command, "F.pilot", "Where to save it");
  save.action([output](const Control::State& state) {
    output->check(output->path());
    const PilotFile file = decode_pilot(state.ask().file());
    output->write(output->path(), encode_pilot(file));
    state.report.print({{"out", output->path()}, {"hash", content_hash(file.pilot)}},
                       "wrote " + printable(output->path()));
  });
}

void add_launch(Command program) {
  Control launch(program, "launch", "Put a pilot into a live arena");
  proto::Launch* body = launch.request.mutable_launch();
  launch.command
      .text("PILOT", "", *body->mutable_entered(),
            "A file, stock:NAME, or the name of a submitted pilot")
      .required();
  launch.command.text("--name", "NAME", *body->mutable_name(), "What spectators see");
  launch.command.text("--game", "G", *body->mutable_game(),
                      "The ladder that a submitted pilot is on");
  launch.command.value("--ships", "N", "How many copies", [body](const auto& word) {
    body->set_ships(parse_number(word, 1, limits::kShipsPerArena));
  });
  launch.command.toggle(
      "--learning", [body] { body->set_learning(true); }, "Let it go on learning");
  launch.action([body](const Control::State& state) {
    const std::string reference = body->entered();
    if (std::filesystem::exists(reference) || reference.ends_with(".pilot")) {
      body->set_pilot(encode_pilot(load_pilot(reference)));
      if (body->name().empty()) body->set_name(pilot_name(reference));
    }
    const std::uint32_t ship = state.ask().ship();
    state.report.print({{"ship", ship}}, fmt::format("launched as ship {}", ship));
  });

  Control recall(program, "recall", "Take launched ships out of an arena");
  recall.command.text("NAME", "", *recall.request.mutable_recall()->mutable_name(), "As launched")
      .required();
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

void add_moderation(Command program) {
  Control sessions(program, "sessions", "List who is connected, the noisiest first (host)",
                   Control::Scope::server);
  sessions.request.mutable_list_sessions();
  sessions.action([](const Control::State& state) {
    const proto::Table table = state.ask().table();
    state.report.print({{"sessions", table_json(table)}}, table_text(table));
  });

  Control kick(program, "kick", "End a session and its targets (host)", Control::Scope::server);
  proto::Kick* body = kick.request.mutable_kick();
  body->set_minutes(10);
  kick.command
      .value("SESSION", "N", "As `arena sessions` lists it",
             [body](const auto& word) { body->set_session(parse_number(word, 1U, UINT_MAX)); })
      .required();
  kick.command.value(
      "--minutes", "N", "How long they can't place targets if they come back; 10 by default",
      [body](const auto& word) {
        body->set_minutes(parse_number<std::int64_t>(word, 0, limits::kLongestKick.count()));
      });
  kick.command.toggle(
      "--ban", [body] { body->set_ban(true); },
      "Keep them out for that time; with no login, so is everyone like them at their address");
}

void add_arenas(Command program) {
  Control arenas(program, "arenas", "List a server's arenas", Control::Scope::server);
  arenas.action([](const Control::State& state) {
    const Remote remote(state.where.destination());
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
    state.report.print({{"arenas", list}}, table(rows));
  });
}

}  // namespace

void add_control(Command program) {
  add_arenas(program);
  add_target(program);
  add_save(program);
  add_launch(program);
  add_switches(program);
  add_moderation(program);
}

}  // namespace arena::cli
