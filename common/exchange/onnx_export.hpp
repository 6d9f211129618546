// Writes a pilot as an ONNX model.
#pragma once

#include "common/exchange/exported_pilot.hpp"

namespace arena::exchange {

// Takes "inputs" and gives "actions", and "gate" if the pilot has one, each with a row per ship.
std::string export_onnx(const ExportedPilot& pilot);

}  // namespace arena::exchange
