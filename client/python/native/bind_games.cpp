// Shows Python the catalogue, worlds to step, screens to draw them on, and pilot import.

#include "client/python/native/bindings.hpp"
#include "client/python/native/screen.hpp"
#include "common/core/files.hpp"
#include "common/exchange/onnx_import.hpp"
#include "common/games/catalogue.hpp"
#include "common/stock/stock.hpp"

namespace arena::python {
namespace {

using Text = std::optional<std::string>;

py::list describe(const std::vector<Channel>& channels, bool inputs) {
  py::list list;
  for (const Channel& channel : channels) {
    // Only inputs that come in steps have a known range.
    const bool bounded = !inputs || channel.levels > 0;
    list.append(py::make_tuple(channel.name, channel.meaning, bounded ? channel.low : -HUGE_VALF,
                               bounded ? channel.high : HUGE_VALF));
  }
  return list;
}

py::dict describe(const GameInfo& game) {
  py::list courses;
  for (const Course& course : game.courses) courses.append(course.name);
  py::dict sensor_sets;
  for (const SensorSet& set : game.channels.sensor_sets) sensor_sets[set.name.c_str()] = set.inputs;
  py::list stock;
  for (const StockPilot* pilot : stock_for(game.name)) stock.append(pilot->reference());
  return py::dict(
      "name"_a = game.name, "summary"_a = game.summary, "rules_version"_a = game.rules_version,
      "ticks_per_second"_a = game.ticks_per_second, "episode_ticks"_a = game.episode_ticks,
      "most_seats"_a = game.most_seats, "courses"_a = py::tuple(courses),
      "stock_pilots"_a = py::tuple(stock), "inputs"_a = describe(game.channels.inputs, true),
      "actions"_a = describe(game.channels.actions, false), "sensor_sets"_a = sensor_sets);
}

// A property that shows a column of the results in place, as NumPy's type `Shown`.
template <class Shown, class Number>
auto view_of(std::vector<Number> Results::* column) {
  return [column](const py::object& self) {
    const std::vector<Number>& numbers = self.cast<const Worlds&>().results().*column;
    return py::array(py::dtype::of<Shown>(), {std::ssize(numbers)}, {}, numbers.data(), self);
  };
}

void step(Worlds& worlds, py::handle actions, std::optional<py::ssize_t> rows) {
  const Floats levels = checked_actions(actions, worlds.task().game->channels.actions, rows);
  const std::span<const float> span = span_of(levels);
  const py::gil_scoped_release unlocked;
  worlds.step(span);
}

void bind_task(py::module_& module) {
  py::class_<Task>(module, "Task")
      .def(
          py::init([](std::string game, Text course, Text drawing, Text sensors,
                      std::optional<int> decision_ticks, std::optional<Tick> episode_ticks,
                      std::optional<int> seats, std::optional<std::vector<std::string>> opponents,
                      bool evaluation) {
            return Task({std::move(game), std::move(course), std::move(drawing), std::move(sensors),
                         decision_ticks, episode_ticks, seats, std::move(opponents), evaluation});
          }),
          "game"_a, py::kw_only(), "course"_a = py::none(), "drawing"_a = py::none(),
          "sensors"_a = py::none(), "decision_ticks"_a = py::none(), "episode_ticks"_a = py::none(),
          "seats"_a = py::none(), "opponents"_a = py::none(), "evaluation"_a = false)
      .def_property_readonly("game", [](const Task& task) { return task.game->name; })
      .def_readonly("course", &Task::course)
      .def_readonly("inputs", &Task::inputs)
      .def_readonly("decision_ticks", &Task::decision_ticks);
}

void bind_worlds(py::module_& module) {
  py::class_<Worlds>(module, "Worlds")
      .def(py::init<Task, int, int, bool>(), "task"_a, "count"_a, "threads"_a, "filmed"_a)
      .def(
          "seed",
          [](Worlds& worlds, const std::vector<std::optional<std::uint64_t>>& seeds) {
            for (int world = 0; world < std::ssize(seeds); ++world) {
              if (seeds[world]) worlds.seed(world, *seeds[world]);
            }
          },
          "seeds"_a, Unlocked())
      .def(
          "restart",
          [](Worlds& worlds, const py::array_t<bool, py::array::c_style>& chosen) {
            if (chosen.size() != worlds.count()) throw py::value_error("one flag for each world");
            const std::span flags(chosen.data(), chosen.size());
            const py::gil_scoped_release unlocked;
            worlds.restart(flags);
          },
          "chosen"_a)
      .def("step",
           [](Worlds& worlds, py::handle actions) { step(worlds, actions, worlds.count()); })
      .def("step_alone",
           [](Worlds& worlds, py::handle action) {
             if (worlds.count() != 1) throw py::value_error("there is more than one world");
             step(worlds, action, std::nullopt);
             const Results& results = worlds.results();
             return py::make_tuple(results.rewards[0], results.terminated[0] != 0,
                                   results.truncated[0] != 0, results.scores[0]);
           })
      .def_property_readonly("observations", view_of<float>(&Results::observations))
      .def_property_readonly("rewards", view_of<float>(&Results::rewards))
      .def_property_readonly("scores", view_of<float>(&Results::scores))
      .def_property_readonly("terminated", view_of<bool>(&Results::terminated))
      .def_property_readonly("truncated", view_of<bool>(&Results::truncated))
      .def_property_readonly("successes", view_of<std::int8_t>(&Results::successes));
}

// SDL is not safe for threads, so these keep the interpreter's lock.
void bind_screen(py::module_& module) {
  py::class_<Screen>(module, "Screen")
      .def(py::init<bool>(), "windowed"_a)
      .def_property_readonly("visible", &Screen::visible)
      .def("draw",
           [](Screen& screen, Worlds& worlds, int world) { screen.draw(worlds.film(world)); })
      .def("pixels", [](const Screen& screen) {
        py::array_t<std::uint8_t> pixels({Screen::kHeight, Screen::kWidth, Screen::kColours});
        screen.read({pixels.mutable_data(), static_cast<std::size_t>(pixels.size())});
        return pixels;
      });
}

void import_onnx(const std::string& model, const std::string& path, const std::string& game,
                 const std::string& course, const std::string& inputs, int decision_ticks) {
  PilotFile file = exchange::import_onnx(model, find_game(game),
                                         {.inputs = inputs, .decision_ticks = decision_ticks});
  // `arena eval` takes this as its default, and has no way to find a drawing.
  if (course != kDrawnCourse) file.origin.course = course;
  write_file(path, encode_pilot(file), {.replace = true});
}

}  // namespace

void bind_games(py::module_& module) {
  module.def("catalogue", [] {
    py::list games;
    for (const GameInfo& game : catalogue()) games.append(describe(game));
    return games;
  });
  module.def("chosen_inputs", [](const std::string& game, const Text& sensors) {
    return chosen_inputs(find_game(game), sensors);
  });
  module.def("import_onnx", &import_onnx, Unlocked());
  bind_task(module);
  bind_worlds(module);
  bind_screen(module);
}

}  // namespace arena::python
