#include "common/exchange/onnx_export.hpp"

#include <fmt/core.h>

#include "common/core/text.hpp"
#include "common/exchange/onnx_file.hpp"
#include "common/exchange/onnx_metadata.hpp"

namespace arena::exchange {
namespace {

// Adds nodes to a model. Each function returns the name of the value that it made.
class GraphWriter {
 public:
  explicit GraphWriter(Model& model) : model_(model) {}

  std::string node(const std::string& op, std::vector<std::string> inputs,
                   std::map<std::string, Attribute> attributes = {}) {
    std::string output = fmt::format("{}_{}", lower_case(op), model_.nodes.size());
    model_.nodes.push_back({op, std::move(inputs), {output}, std::move(attributes)});
    return output;
  }

  std::string floats(const std::string& name, const std::vector<float>& numbers, Shape shape = {}) {
    if (shape.empty()) shape = {std::ssize(numbers)};
    model_.weights[name] = {shape, NumberType::float32, {numbers.begin(), numbers.end()}};
    return name;
  }

  std::string scaled(const std::string& x, const std::string& name,
                     const ExportedPilot::Ports& ports) {
    const std::string product = node("Mul", {x, floats(name + ".scale", ports.scales)});
    return node("Add", {product, floats(name + ".offset", ports.offsets)});
  }

  std::string dense(const std::string& x, const std::string& name,
                    const ExportedPilot::Dense& dense) {
    const Layer& layer = dense.layer;
    std::string sum =
        node("Gemm",
             {x, floats(name + ".weight", dense.weights, {layer.outputs, layer.inputs}),
              floats(name + ".bias", dense.biases)},
             {{"transB", std::int64_t{1}}});
    switch (layer.activation) {
      case Activation::sigmoid:
        return node("Sigmoid", {sum});
      case Activation::tanh:
        return node("Tanh", {sum});
      case Activation::relu:
        return node("Relu", {sum});
      case Activation::leaky_relu:
        return node("LeakyRelu", {sum}, {{"alpha", layer.alpha}});
      case Activation::elu:
        return node("Elu", {sum}, {{"alpha", layer.alpha}});
      case Activation::silu:
        return node("Mul", {sum, node("Sigmoid", {sum})});
      case Activation::linear:
        break;
    }
    return sum;
  }

  std::string columns(const std::string& x, int start, int end) {
    return node("Slice", {x, integer(start), integer(end), integer(1)});
  }

  // Makes the last node's value an output of the model.
  void publish(const std::string& name, int size) {
    model_.nodes.back().outputs = {name};
    model_.outputs.push_back({name, Shape{kDynamic, size}});
  }

 private:
  std::string integer(int value) {
    std::string name = fmt::format("index_{}", value);
    model_.weights[name] = {{1}, NumberType::int64, {static_cast<double>(value)}};
    return name;
  }

  Model& model_;
};

void describe(const ExportedPilot& pilot, Model& model) {
  model.producer = kProducer;
  model.metadata = {{kGameKey, pilot.game},
                    {kDecisionTicksKey, std::to_string(pilot.decision_ticks)},
                    {kInputsKey, joined(pilot.inputs.each(&Channel::name), ",")},
                    {kOutputsKey, joined(pilot.actions.each(&Channel::name), ",")}};
  model.description = fmt::format(
      "A Thrust Arena pilot for {}. Inputs: {}. Actions: {}. Run it every {} of the game's {} "
      "ticks a second, and hold the actions in between.",
      pilot.game, model.metadata[kInputsKey], model.metadata[kOutputsKey], pilot.decision_ticks,
      pilot.ticks_per_second);
  if (!pilot.gated) return;
  model.metadata[kGateKey] = kGateChannel;
  model.description += " Unless the gate is above 0.5, keep the last actions, which start at 0.";
}

}  // namespace

std::string export_onnx(const ExportedPilot& pilot) {
  Model model{.inputs = {{"inputs", Shape{kDynamic, pilot.inputs.size()}}}};
  describe(pilot, model);
  GraphWriter graph(model);
  std::string net = graph.scaled("inputs", "input", pilot.inputs);
  for (int index = 0; const ExportedPilot::Dense& layer : pilot.layers) {
    net = graph.dense(net, fmt::format("layer{}", index++), layer);
  }
  const int count = pilot.actions.size();
  std::string actions =
      graph.scaled(pilot.gated ? graph.columns(net, 0, count) : net, "action", pilot.actions);
  // Clip takes one range for all columns, and each action has its own.
  actions =
      graph.node("Max", {actions, graph.floats("action.low", pilot.actions.each(&Channel::low))});
  graph.node("Min", {actions, graph.floats("action.high", pilot.actions.each(&Channel::high))});
  graph.publish("actions", count);
  if (pilot.gated) {
    graph.columns(net, count, count + 1);
    graph.publish(kGateChannel, 1);
  }
  return encode_onnx(model);
}

}  // namespace arena::exchange
