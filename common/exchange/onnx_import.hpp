// Makes a pilot from an ONNX model.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "common/pilot/pilot_file.hpp"
#include "common/sim/game.hpp"

namespace arena::exchange {

// What is left empty comes from the model's metadata, or else from its sizes.
struct ImportOptions {
  std::string sensors;  // a sensor set, in place of `inputs`
  std::string inputs;   // channel names with commas between them
  std::string outputs;
  std::optional<int> decision_ticks;
  // Where the model's file is. Without it, a model with external weights is refused.
  std::optional<std::filesystem::path> folder;
};

// Safe for any bytes. Throws unless the pilot computes what the model does and can play `game`.
PilotFile import_onnx(std::string_view bytes, const GameInfo& game,
                      const ImportOptions& options = {});

}  // namespace arena::exchange
