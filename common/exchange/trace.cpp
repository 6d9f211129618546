#include "common/exchange/trace.hpp"

#include <cmath>
#include <set>

#include "common/exchange/operators.hpp"

namespace arena::exchange {
namespace {

// Before this, broadcasting followed other rules.
constexpr int kOldestOpset = 7;

struct Needs {
  std::vector<const Node*> nodes;
  std::set<std::string> values;
};

Needs needs_of(const Model& model, const std::vector<std::string>& outputs) {
  Needs needs{.values = {outputs.begin(), outputs.end()}};
  const auto needed = [&](const std::string& name) {
    return !name.empty() && needs.values.contains(name);
  };
  for (auto node = model.nodes.rbegin(); node != model.nodes.rend(); ++node) {
    if (std::ranges::none_of(node->outputs, needed)) continue;
    needs.nodes.push_back(&*node);
    needs.values.insert(node->inputs.begin(), node->inputs.end());
  }
  std::ranges::reverse(needs.nodes);
  return needs;
}

const Terminal& only_input(const Model& model, const Needs& needs) {
  std::vector<const Terminal*> used;
  for (const Terminal& input : model.inputs) {
    // Some exporters list weights as inputs too.
    if (needs.values.contains(input.name) && !model.weights.contains(input.name)) {
      used.push_back(&input);
    }
  }
  if (used.empty()) throw Error("the model's first output doesn't depend on any input");
  if (used.size() > 1) {
    throw Error("the model reads both {} and {}; a pilot has one input and no memory",
                in_quotes(used[0]->name), in_quotes(used[1]->name));
  }
  return *used[0];
}

Shape shape_for_one_ship(const Terminal& input) {
  if (!input.shape || (!input.shape->empty() && input.shape->back() == kDynamic)) {
    throw Error("the input {} has no fixed size", in_quotes(input.name));
  }
  Shape shape = *input.shape;
  std::ranges::replace(shape, kDynamic, 1);
  if (shape.size() > 1 && shape[0] > 1) {
    throw Error("the input {} has the shape {}; export with a batch of 1, or a dynamic one",
                in_quotes(input.name), text_of(shape));
  }
  return shape;
}

class Tracer {
 public:
  Tracer(const Model& model, Circuit& circuit, WeightReader& weights, Allowance& allowance)
      : model_(model), circuit_(circuit), weights_(weights), allowance_(allowance) {}

  void feed(const Terminal& input) {
    bytes_per_number(input.type);
    if (is_whole(input.type)) throw Error("the input {} must be floats", in_quotes(input.name));
    Tensor tensor = empty_tensor(shape_for_one_ship(input), input.type, allowance_);
    std::generate_n(std::back_inserter(tensor.terms), size_of(tensor.shape),
                    [&] { return circuit_.input(); });
    define(input.name, std::move(tensor));
  }

  void run(const Node& node) {
    const Operator& op = operator_of(node);
    Call call{node, {}, circuit_, weights_, allowance_};
    const bool takes_bounds = node.op == "Clip" || node.op == "Max" || node.op == "Min";
    for (const std::string& name : node.inputs) {
      call.inputs.push_back(name.empty() ? nullptr : &value(name, takes_bounds));
    }
    try {
      for (std::size_t i = 0; Tensor & result : op.apply(call)) {
        define(node.outputs[i++], std::move(result));
      }
    } catch (const Error& error) {
      throw Error("{} {}: {}", node.op, in_quotes(node.outputs[0]), error.what());
    }
  }

  // Weights are read on first use, so those of an ignored branch never are.
  const Tensor& value(const std::string& name, bool may_be_infinite = false) {
    if (const auto known = values_.find(name); known != values_.end()) return known->second;
    const auto stored = model_.weights.find(name);
    if (stored == model_.weights.end()) {
      throw Error("the model uses {} without defining it first", in_quotes(name));
    }
    try {
      const Tensor& tensor = values_[name] = weights_.read(stored->second);
      for (const Term& term : tensor.terms) {
        if (may_be_infinite ? std::isnan(term.offset) : !std::isfinite(term.offset)) {
          throw Error("{} is not a finite number", term.offset);
        }
      }
      return tensor;
    } catch (const Error& error) {
      throw Error("tensor {}: {}", in_quotes(name), error.what());
    }
  }

 private:
  void define(const std::string& name, Tensor tensor) {
    if (name.empty()) return;
    if (model_.weights.contains(name) || !values_.emplace(name, std::move(tensor)).second) {
      throw Error("the model defines {} twice", in_quotes(name));
    }
  }

  const Model& model_;
  Circuit& circuit_;
  WeightReader& weights_;
  Allowance& allowance_;
  std::map<std::string, Tensor> values_;
};

}  // namespace

std::vector<std::vector<Term>> trace(const Model& model, const std::vector<std::string>& outputs,
                                     Circuit& circuit, WeightReader& weights,
                                     Allowance& allowance) {
  if (model.opset < kOldestOpset) {
    throw Error("the model has opset {}; export with {} or later", model.opset, kOldestOpset);
  }
  const Needs needs = needs_of(model, outputs);
  Tracer tracer(model, circuit, weights, allowance);
  tracer.feed(only_input(model, needs));
  for (const Node* node : needs.nodes) tracer.run(*node);
  std::vector<std::vector<Term>> terms;
  terms.reserve(outputs.size());
  for (const std::string& output : outputs) terms.push_back(tracer.value(output).terms);
  return terms;
}

}  // namespace arena::exchange
