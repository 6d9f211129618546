// The names by which an exported model tells what ONNX can't express about a pilot.
#pragma once

namespace arena::exchange {

inline constexpr const char* kProducer = "thrust-arena";

inline constexpr const char* kGameKey = "arena.game";
inline constexpr const char* kDecisionTicksKey = "arena.decision_ticks";
// Channel names with commas between them.
inline constexpr const char* kInputsKey = "arena.inputs";
inline constexpr const char* kOutputsKey = "arena.outputs";
// The name of the output that is the gate, if there is one.
inline constexpr const char* kGateKey = "arena.gate";

}  // namespace arena::exchange
