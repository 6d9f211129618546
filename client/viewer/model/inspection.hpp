// A look inside the followed ship, checked so that panels can draw it without further care.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/sim/stage.hpp"

namespace arena::proto {
class Inspection;
}

namespace arena::viewer {

struct Inspection {
  struct Gauge {
    std::string label;
    float value = 0;
    std::string unit;
  };
  struct Layer {
    std::uint32_t size = 0;  // may be more than the neurons shown
    std::vector<float> values;
    // From -1 to 1, a row for each neuron shown here and a column for each in the layer before; or
    // empty.
    std::vector<float> weights;
  };
  struct Ray {
    Point reach;  // from the ship's centre
    Rgba colour = 0;
  };

  double time_ms = 0;
  std::vector<Gauge> gauges;
  std::vector<Layer> layers;              // none, or inputs first and outputs last
  std::vector<std::string> input_names;   // one for each value of the first layer
  std::vector<std::string> output_names;  // and of the last
  std::vector<float> curve;               // points a minute
  float curve_window_seconds = 0;
  std::vector<Ray> rays;
  bool hidden = false;  // the pilot is private
};

// Whatever the message holds, the sizes agree, numbers are finite and text is printable.
Inspection read_inspection(const proto::Inspection& message);

}  // namespace arena::viewer
