#include "common/exchange/c_header.hpp"

#include <fmt/format.h>

#include "common/core/limits.hpp"
#include "common/core/text.hpp"

namespace arena::exchange {
namespace {

constexpr std::string_view kHeader =
    R"(/* A Thrust Arena pilot for {game}, written by `arena export`. C99 or C++; needs no library.
 *
 *   {name}_state ship;
 *   {name}_reset(&ship);
 *   {name}_tick(&ship, inputs);   {rate} times a second; then apply ship.actions
 *
 * Inputs:
{input_list} *
 * Actions:
{action_list} */
#ifndef {NAME}_PILOT_H
#define {NAME}_PILOT_H

enum {{
  {NAME}_INPUTS = {inputs},
  {NAME}_ACTIONS = {actions},
  {NAME}_DECISION_TICKS = {decision_ticks}
}};

/* One for each ship. */
typedef struct {name}_state {{
  float actions[{NAME}_ACTIONS];
  int ticks_to_decision;
}} {name}_state;

{arrays}
static inline float {name}_clamp(float x, float low, float high) {{
  return x > low ? (x < high ? x : high) : low;
}}

/* A power of two, times a series for the rest. */
static inline float {name}_exp(float x) {{
  const float bounded = {name}_clamp(x, -40.0f, 40.0f);
  const int twos = (int)(bounded * 1.44269504f + 64.5f) - 64;
  const float rest = bounded - (float)twos * 0.693147181f;
  const float power = (float)(1ULL << (twos < 0 ? -twos : twos));
  float series = 1.0f;
  for (int n = 7; n > 0; --n) series = 1.0f + series * rest / (float)n;
  return twos < 0 ? series / power : series * power;
}}

static inline void {name}_dense(const float* in, int inputs, const float* weights,
    const float* biases, float* out, int outputs) {{
  for (int n = 0; n < outputs; ++n) {{
    float sum = biases[n];
    for (int i = 0; i < inputs; ++i) sum += weights[n * inputs + i] * in[i];
    out[n] = sum;
  }}
}}

/* Runs the net and writes the actions that it wants. Returns 0 if it has a gate and that is shut:
 * the ship should then go on as before. */
static inline int {name}_decide(const float* inputs, float* actions) {{
  float a[{width}], b[{width}];
  for (int i = 0; i < {NAME}_INPUTS; ++i) {{
    a[i] = inputs[i] * {name}_input_scales[i] + {name}_input_offsets[i];
  }}
{layers}  for (int i = 0; i < {NAME}_ACTIONS; ++i) {{
    const float wanted = {last}[i] * {name}_action_scales[i] + {name}_action_offsets[i];
    actions[i] = {name}_clamp(wanted, {name}_action_lows[i], {name}_action_highs[i]);
  }}
  return {open};
}}

static inline void {name}_reset({name}_state* state) {{
  for (int i = 0; i < {NAME}_ACTIONS; ++i) state->actions[i] = 0.0f;
  state->ticks_to_decision = 0;
}}

/* Brings state->actions up to date, as the arena does on each tick. */
static inline void {name}_tick({name}_state* state, const float* inputs) {{
  float wanted[{NAME}_ACTIONS];
  if (state->ticks_to_decision-- > 0) return;
  state->ticks_to_decision = {NAME}_DECISION_TICKS - 1;
  if (!{name}_decide(inputs, wanted)) return;
  for (int i = 0; i < {NAME}_ACTIONS; ++i) state->actions[i] = wanted[i];
}}

#endif
)";

// Nine digits give back the same float.
std::string literal(float number) {
  return fmt::format("{:.8e}f", number);
}

std::string array(const std::string& name, const std::vector<float>& numbers) {
  constexpr int kPerLine = 5;
  std::string text = fmt::format("static const float {}[{}] = {{", name, numbers.size());
  for (int column = 0; const float number : numbers) {
    text += (column++ % kPerLine == 0 ? "\n  " : " ") + literal(number) + ",";
  }
  return text + "\n};\n";
}

std::string channel_list(const std::vector<Channel>& channels) {
  std::string list;
  for (int index = 0; const Channel& channel : channels) {
    // The spaces keep a star from meeting a slash, which would end or nest the comment.
    std::string line;
    for (const char letter : printable(channel.name + ": " + channel.meaning)) {
      line += letter == '*' ? " * " : std::string(1, letter);
    }
    list += fmt::format(" *   [{}] {}.\n", index++, line);
  }
  return list;
}

// An expression of x.
std::string activation(const Layer& layer, const std::string& prefix) {
  switch (layer.activation) {
    case Activation::sigmoid:
      return fmt::format("1.0f / (1.0f + {}_exp(-x))", prefix);
    case Activation::tanh:
      return fmt::format("2.0f / (1.0f + {}_exp(-2.0f * x)) - 1.0f", prefix);
    case Activation::relu:
      return "x > 0.0f ? x : 0.0f";
    case Activation::leaky_relu:
      return fmt::format("x > 0.0f ? x : {} * x", literal(layer.alpha));
    case Activation::elu:
      return fmt::format("x > 0.0f ? x : {} * ({}_exp(x) - 1.0f)", literal(layer.alpha), prefix);
    case Activation::silu:
      return fmt::format("x / (1.0f + {}_exp(-x))", prefix);
    case Activation::linear:
      break;
  }
  return "x";
}

std::string layer_code(const Layer& layer, const std::string& prefix, int index, char from,
                       char to) {
  std::string code =
      fmt::format("  {0}_dense({1}, {2}, {0}_weights{3}, {0}_biases{3}, {4}, {5});\n", prefix, from,
                  layer.inputs, index, to, layer.outputs);
  if (layer.activation == Activation::linear) return code;
  return code + fmt::format(
                    "  for (int i = 0; i < {0}; ++i) {{\n"
                    "    const float x = {1}[i];\n"
                    "    {1}[i] = {2};\n"
                    "  }}\n",
                    layer.outputs, to, activation(layer, prefix));
}

bool is_letter(char letter) {
  return letter >= 'a' && letter <= 'z';
}

}  // namespace

std::string c_prefix(std::string_view name) {
  std::string prefix;
  bool after_gap = false;
  for (const char letter : lower_case(name.substr(0, limits::kNameBytes))) {
    const bool fits = is_letter(letter) || (letter >= '0' && letter <= '9');
    if (fits && after_gap && !prefix.empty()) prefix += '_';
    if (fits) prefix += letter;
    after_gap = !fits;
  }
  if (prefix.empty()) return "pilot";
  return is_letter(prefix[0]) ? prefix : "pilot_" + prefix;
}

std::string export_c_header(const ExportedPilot& pilot, std::string_view name) {
  const std::string prefix = c_prefix(name);
  std::string capitals = prefix;
  for (char& letter : capitals) {
    if (is_letter(letter)) letter += 'A' - 'a';
  }
  std::string arrays = array(prefix + "_input_scales", pilot.inputs.scales) +
                       array(prefix + "_input_offsets", pilot.inputs.offsets) +
                       array(prefix + "_action_scales", pilot.actions.scales) +
                       array(prefix + "_action_offsets", pilot.actions.offsets) +
                       array(prefix + "_action_lows", pilot.actions.each(&Channel::low)) +
                       array(prefix + "_action_highs", pilot.actions.each(&Channel::high));
  std::string layers;
  int width = pilot.inputs.size();
  char from = 'a';
  char to = 'b';
  for (int index = 0; const ExportedPilot::Dense& dense : pilot.layers) {
    arrays += array(fmt::format("{}_weights{}", prefix, index), dense.weights);
    arrays += array(fmt::format("{}_biases{}", prefix, index), dense.biases);
    layers += layer_code(dense.layer, prefix, index++, from, to);
    width = std::max(width, dense.layer.outputs);
    std::swap(from, to);
  }
  using fmt::arg;
  return fmt::format(
      fmt::runtime(kHeader), arg("name", prefix), arg("NAME", capitals), arg("game", pilot.game),
      arg("rate", pilot.ticks_per_second), arg("decision_ticks", pilot.decision_ticks),
      arg("input_list", channel_list(pilot.inputs.channels)), arg("inputs", pilot.inputs.size()),
      arg("action_list", channel_list(pilot.actions.channels)),
      arg("actions", pilot.actions.size()), arg("arrays", arrays), arg("width", width),
      arg("layers", layers), arg("last", from),
      arg("open", pilot.gated ? fmt::format("{}[{}_ACTIONS] > 0.5f", from, capitals) : "1"));
}

}  // namespace arena::exchange
