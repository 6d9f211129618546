// Shows Python a line to a server: its requests, its tables, and its frames as arrays.

#include "client/python/native/bindings.hpp"
#include "client/python/native/line.hpp"
#include "client/python/native/task.hpp"
#include "common/core/text.hpp"
#include "common/games/catalogue.hpp"
#include "common/stock/stock.hpp"

namespace arena::python {
namespace {

using Text = std::optional<std::string>;
using League = proto::LeagueRequest;

template <class Call>
auto unlocked(const Call& call) {
  const py::gil_scoped_release release;
  return call();
}

proto::Reply ask(Line& line, const proto::ClientMessage& request) {
  return unlocked([&] { return line.ask(request); });
}

void let_signals_interrupt() {
  const py::gil_scoped_acquire locked;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

std::unique_ptr<Line> open_line(const Text& server, const Text& invite) {
  const auto address = server ? std::optional(net::Address::parse(*server)) : std::nullopt;
  return std::make_unique<Line>(invite ? invited_destination(net::Invite::parse(*invite), address)
                                       : find_destination(address),
                                let_signals_interrupt);
}

py::dict welcome(Line& line) {
  const proto::Welcome welcome = unlocked([&] { return line.welcome(); });
  py::dict arenas;
  for (const auto& arena : welcome.arenas().arenas()) {
    arenas[py::str(printable(arena.name()))] = printable(arena.game());
  }
  py::list ladders;
  for (const std::string& game : welcome.ladder_games()) ladders.append(printable(game));
  return py::dict("role"_a = proto::Role_Name(welcome.role()), "name"_a = printable(welcome.name()),
                  "arenas"_a = arenas, "ladders"_a = ladders);
}

py::list ask_league(Line& line, League::Action action, League body) {
  proto::ClientMessage request;
  body.set_action(action);
  *request.mutable_league() = std::move(body);
  const proto::Table table = ask(line, request).table();
  py::list rows;
  for (const proto::Table::Row& row : table.rows()) {
    if (row.cells_size() != table.columns_size()) throw Error("the server sent a ragged table");
    py::dict cells;
    for (int column = 0; const proto::Table::Cell& cell : row.cells()) {
      py::object value = py::none();
      if (cell.has_number()) value = py::float_(cell.number());
      if (cell.has_text()) value = py::str(printable(cell.text()));
      cells[py::str(printable(table.columns(column++)))] = value;
    }
    rows.append(cells);
  }
  return rows;
}

py::list submit(Line& line, const std::string& reference, const Text& name, const Text& game) {
  const PilotFile file = game ? load_for(find_game(*game), reference) : load_pilot(reference);
  League body;
  body.set_game(game.value_or(file.game));
  body.add_names(name.value_or(pilot_name(reference)));
  body.set_pilot(encode_pilot(file));
  return ask_league(line, League::SUBMIT, std::move(body));
}

std::uint32_t place_target(Line& line, float x, float y, std::optional<std::uint32_t> ship,
                           const std::string& arena) {
  proto::ClientMessage request;
  request.set_arena(arena);
  proto::PlaceTarget& target = *request.mutable_place_target();
  target.set_x(x);
  target.set_y(y);
  if (ship) target.set_ship(*ship);
  return ask(line, request).target();
}

template <class Number, class Read>
py::array_t<Number> column(py::ssize_t rows, const Read& read) {
  py::array_t<Number> array(rows);
  Number* const to = array.mutable_data();
  for (int row = 0; row < rows; ++row) to[row] = read(row);
  return array;
}

template <class Read>
py::array points(py::ssize_t rows, const Read& read) {
  return column<float>(2 * rows, [&](int i) { return i % 2 == 0 ? read(i / 2).x : read(i / 2).y; })
      .reshape({rows, py::ssize_t{2}});
}

template <class Thing>
py::array places_of(const std::vector<Thing>& things) {
  return points(std::ssize(things), [&](int i) { return to_pixels(things[i].x, things[i].y); });
}

py::dict next_frame(Line& line) {
  const Line::View view = unlocked([&] { return line.next_view(); });
  const Stage& stage = *view.stage;
  const Scene& scene = view.scene;
  const int ships = scene.ships();
  const auto nozzles = static_cast<int>(stage.nozzles.size());
  const auto status = [&](Scene::Status flag) {
    return column<bool>(ships,
                        [&](int i) { return (scene.columns[Scene::kStatus][i] & flag) != 0; });
  };
  py::dict dials;
  for (std::size_t index = 0; const Stage::Dial& dial : stage.dials) {
    const std::vector<std::int32_t>& steps = scene.dials[index++];
    if (dial.label.empty()) continue;
    dials[py::str(dial.label)] =
        column<float>(ships, [&](int i) { return static_cast<float>(steps[i]) * dial.scale; });
  }
  py::list squads;
  for (const Stage::Squad& squad : stage.squads)
    squads.append(py::make_tuple(squad.name, squad.ships));
  return py::dict(
      "arena"_a = stage.arena, "game"_a = stage.game, "tick"_a = scene.tick,
      "size"_a = py::make_tuple(stage.width, stage.height), "squads"_a = squads,
      "positions"_a = points(ships, [&](int i) { return scene.position(i); }),
      "goals"_a = points(ships, [&](int i) { return scene.goal(i); }),
      "nozzles"_a =
          column<float>(ships * nozzles,
                        [&](int i) { return scene.nozzle_level(i / nozzles, i % nozzles); })
              .reshape({ships, nozzles}),
      "scores"_a = py::array_t<std::int32_t>(ships, scene.columns[Scene::kScore].data()),
      "learning"_a = status(Scene::kLearning), "out"_a = status(Scene::kOut),
      "driven"_a = status(Scene::kDriven), "dials"_a = dials,
      "targets"_a = places_of(scene.targets), "props"_a = places_of(scene.props));
}

}  // namespace

void bind_server(py::module_& module) {
  py::class_<Line>(module, "Line")
      .def(py::init(&open_line), "server"_a, "invite"_a)
      .def("close", &Line::close, Unlocked())
      .def("welcome", &welcome)
      .def("watch", [](Line& line, const std::string& arena) { ask(line, watch_request(arena)); })
      .def("next_frame", &next_frame)
      .def("place_target", &place_target)
      .def("standings",
           [](Line& line, const std::string& game) {
             League body;
             body.set_game(game);
             return ask_league(line, League::STANDINGS, std::move(body));
           })
      .def("pilots", [](Line& line) { return ask_league(line, League::PILOTS, {}); })
      .def("submit", &submit)
      .def("board",
           [](Line& line, bool on) {
             proto::ClientMessage request;
             request.mutable_board()->set_on(on);
             ask(line, request);
           })
      .def("next_senses",
           [](Line& line) {
             const Line::Senses senses = unlocked([&] { return line.next_senses(); });
             return py::make_tuple(Floats(std::ssize(senses.inputs), senses.inputs.data()),
                                   senses.score);
           })
      .def("steer", [](Line& line, const std::string& game, py::handle actions) {
        line.steer(span_of(checked_actions(actions, find_game(game).channels.actions)));
      });
}

}  // namespace arena::python
