#include "common/exchange/onnx_import.hpp"

#include <charconv>

#include "common/core/text.hpp"
#include "common/exchange/layering.hpp"
#include "common/exchange/onnx_metadata.hpp"
#include "common/exchange/trace.hpp"

namespace arena::exchange {
namespace {

std::string metadata(const Model& model, const char* key) {
  const auto entry = model.metadata.find(key);
  return entry == model.metadata.end() ? "" : entry->second;
}

std::vector<std::string> names_of(const std::vector<Channel>& channels) {
  std::vector<std::string> names;
  std::ranges::transform(channels, std::back_inserter(names), &Channel::name);
  return names;
}

// `kind` is "input" or "output", and `special` the one name that is no channel of the game.
std::vector<Port> named_ports(const std::string& kind, std::string_view list, std::size_t size,
                              const std::vector<Channel>& channels, const char* special) {
  const std::size_t count = std::ranges::count(list, ',') + 1;
  if (count != size) {
    throw Error("the model has {} {}s, but {} channels are named for them", size, kind, count);
  }
  std::vector<std::string> choices = names_of(channels);
  choices.emplace_back(special);
  std::vector<Port> ports;
  for (const std::string& name : split(list, ',')) {
    ports.push_back({choices[choose(kind + " channel", name, choices)]});
  }
  return ports;
}

const SensorSet& sensors_of_size(std::size_t size, const GameInfo& game) {
  std::vector<const SensorSet*> fitting;
  std::vector<std::string> sizes;
  for (const SensorSet& set : game.channels.sensor_sets) {
    if (set.inputs.size() == size) fitting.push_back(&set);
    sizes.push_back(fmt::format("{} has {}", set.name, set.inputs.size()));
  }
  if (fitting.size() == 1) return *fitting[0];
  throw Error("the model has {} inputs, and of {}'s sensor sets {}; {}", size, game.name,
              joined(sizes),
              fitting.empty() ? "name its channels with --inputs" : "choose one with --sensors");
}

std::vector<Port> input_ports(const Model& model, std::size_t size, const GameInfo& game,
                              const ImportOptions& options) {
  const std::string list = options.inputs.empty() ? metadata(model, kInputsKey) : options.inputs;
  if (options.sensors.empty() && !list.empty()) {
    return named_ports("input", list, size, game.channels.inputs, kZeroChannel);
  }
  const SensorSet& set =
      options.sensors.empty() ? sensors_of_size(size, game) : game.sensors(options.sensors);
  if (set.inputs.size() != size) {
    throw Error("the model has {} inputs, but the sensor set {} has {}", size, set.name,
                set.inputs.size());
  }
  std::vector<Port> ports;
  ports.reserve(size);
  for (const int input : set.inputs) ports.push_back({game.channels.inputs[input].name});
  return ports;
}

std::vector<Port> output_ports(const Model& model, std::size_t size, const GameInfo& game,
                               const ImportOptions& options) {
  const std::vector<Channel>& actions = game.channels.actions;
  std::string list = options.outputs.empty() ? metadata(model, kOutputsKey) : options.outputs;
  if (list.empty()) {
    list = joined(names_of(actions));
    if (size != actions.size()) {
      throw Error(
          "the model has {} outputs, but {} has {} actions ({}); name its channels with "
          "--outputs",
          size, game.name, actions.size(), list);
    }
  }
  return named_ports("output", list, size, actions, kGateChannel);
}

int decision_ticks(const Model& model) {
  const std::string text = metadata(model, kDecisionTicksKey);
  int ticks = 1;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), ticks);
  if (!text.empty() && (failure != std::errc() || end != text.data() + text.size())) {
    throw Error("the model's {} is {}, not a number of ticks", kDecisionTicksKey, in_quotes(text));
  }
  return ticks;
}

// The first output, and then the gate if there is one.
std::vector<std::string> wanted_outputs(const Model& model) {
  if (model.outputs.empty()) throw Error("the model has no output");
  // This key ends an exported file, which would still parse if cut off between keys.
  if (model.producer == kProducer && !model.metadata.contains(kOutputsKey)) {
    throw Error("the model is truncated, or has lost the metadata that `arena export` wrote");
  }
  std::vector<std::string> names{model.outputs[0].name};
  if (model.metadata.contains(kGateKey)) names.push_back(metadata(model, kGateKey));
  return names;
}

}  // namespace

PilotFile import_onnx(std::string_view bytes, const GameInfo& game, const ImportOptions& options) {
  const Model model = decode_onnx(bytes);
  Allowance allowance;
  allowance.earn(bytes.size());
  WeightReader weights(options.folder, allowance);
  Circuit circuit(allowance);
  const auto traced = trace(model, wanted_outputs(model), circuit, weights, allowance);

  std::vector<Term> outputs = traced[0];
  Design design{
      .inputs = input_ports(model, circuit.feeds().size(), game, options),
      .outputs = output_ports(model, outputs.size(), game, options),
      .decision_ticks = options.decision_ticks ? *options.decision_ticks : decision_ticks(model)};
  if (traced.size() > 1) {
    if (traced[1].size() != 1) throw Error("the model's gate must be one number");
    outputs.push_back(traced[1][0]);
    design.outputs.push_back({kGateChannel});
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (design.outputs[i].channel == kGateChannel) continue;
    const Channel& action =
        choose_named("action", design.outputs[i].channel, game.channels.actions);
    outputs[i] = circuit.without_clips(outputs[i], {action.low, action.high});
  }
  PilotFile file{
      game.name, stack_layers(circuit, outputs, std::move(design)), {.method = "import"}};
  check_pilot(file.pilot);
  return file;
}

}  // namespace arena::exchange
