// The extension module thrust_arena._core, and its check on the actions that policies give.

#include <cfloat>

#include "client/python/native/bindings.hpp"
#include "common/core/error.hpp"

namespace arena::python {
namespace {

// A list may hold whole numbers, but an array of them is likely a discrete policy's choices.
Floats as_floats(py::handle actions) {
  if (py::isinstance<Floats>(actions)) return py::reinterpret_borrow<Floats>(actions);
  const py::array array = py::array::ensure(actions);
  if (!array) throw py::type_error("actions must be an array of floats");
  const char kind = array.dtype().kind();
  if (kind != 'f' && (kind != 'i' || py::isinstance<py::array>(actions))) {
    throw py::type_error(
        fmt::format("actions must be floats, not {}", std::string(py::str(array.dtype()))));
  }
  return array;
}

// With no early exit, and in blocks of a fixed size, so that the compiler uses vectors.
bool all_finite(std::span<const float> values) {
  constexpr std::size_t kBlock = 32;
  const auto strays = [](float value) { return std::abs(value) <= FLT_MAX ? 0 : 1; };
  int stray = 0;
  for (; values.size() >= kBlock; values = values.subspan(kBlock)) {
    for (std::size_t i = 0; i < kBlock; ++i) stray |= strays(values[i]);
  }
  return stray == 0 && std::ranges::none_of(values, strays);
}

}  // namespace

Floats checked_actions(py::handle actions, const std::vector<Channel>& channels,
                       std::optional<py::ssize_t> rows) {
  Floats array = as_floats(actions);
  const py::ssize_t width = std::ssize(channels);
  const bool fits = rows ? array.ndim() == 2 && array.shape(0) == *rows && array.shape(1) == width
                         : array.ndim() == 1 && array.shape(0) == width;
  if (!fits) {
    throw py::value_error(
        fmt::format("actions must have shape {}, not {}",
                    rows ? fmt::format("({}, {})", *rows, width) : fmt::format("({},)", width),
                    std::string(py::str(array.attr("shape")))));
  }
  const std::span<const float> levels = span_of(array);
  if (all_finite(levels)) return array;
  const auto at = std::ranges::find_if(levels, [](float level) { return !std::isfinite(level); }) -
                  levels.begin();
  throw py::value_error(fmt::format("actions must be finite, but {}{} is {}",
                                    channels[at % width].name,
                                    rows ? fmt::format(" in row {}", at / width) : "", levels[at]));
}

}  // namespace arena::python

PYBIND11_MODULE(_core, module) {
  pybind11::register_exception<arena::Error>(module, "Error").doc() =
      "Bad options, a bad pilot, or a server's refusal. The message says what to change.";
  module.attr("__version__") = ARENA_VERSION;
  arena::python::bind_games(module);
  arena::python::bind_server(module);
}
