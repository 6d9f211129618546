// The parts of the extension module, and the conversions that they share.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <span>

#include "common/core/signals.hpp"

namespace arena::python {

namespace py = pybind11;
using namespace pybind11::literals;

using Floats = py::array_t<float, py::array::c_style | py::array::forcecast>;
using Unlocked = py::call_guard<py::gil_scoped_release>;

// Takes a level for each channel: one row, or as many as `rows` says. Raises TypeError or
// ValueError unless they are finite numbers in that shape.
Floats checked_actions(py::handle actions, const std::vector<Channel>& channels,
                       std::optional<py::ssize_t> rows = {});

inline std::span<const float> span_of(const Floats& array) {
  return {array.data(), static_cast<std::size_t>(array.size())};
}

void bind_games(py::module_& module);
void bind_server(py::module_& module);

}  // namespace arena::python
