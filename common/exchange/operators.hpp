// The ONNX operators that can be imported, and what each is given to work with.
#pragma once

#include <functional>

#include "common/core/text.hpp"
#include "common/exchange/weights.hpp"

namespace arena::exchange {

// One node being worked out. Its accessors throw for anything missing or of the wrong kind.
struct Call {
  const Node& node;
  std::vector<const Tensor*> inputs;  // null where an optional one is left out
  Circuit& circuit;
  WeightReader& weights;
  Allowance& allowance;

  bool has(std::size_t index) const { return index < inputs.size() && inputs[index]; }
  const Tensor& input(std::size_t index) const;
  Tensor copy(const Tensor& tensor) const { return broadcast(tensor, tensor.shape, allowance); }

  template <class Value>
  Value attribute(const std::string& name, std::optional<Value> otherwise = {}) const {
    const auto found = node.attributes.find(name);
    if (found == node.attributes.end() && otherwise) return *otherwise;
    if (found == node.attributes.end() || !std::holds_alternative<Value>(found->second)) {
      throw Error("the attribute {} is missing or of the wrong kind", in_quotes(name));
    }
    return std::get<Value>(found->second);
  }
  std::int64_t integer(const std::string& name, std::optional<std::int64_t> otherwise = {}) const {
    return attribute(name, otherwise);
  }

  // The values of an input that must not depend on the model's input.
  std::vector<double> constants(std::size_t index) const;
  Integers integers(std::size_t index) const;
  // A list that is an attribute in early opsets and an input in later ones.
  std::optional<Integers> list(const std::string& name, std::size_t index) const;
};

struct Operator {
  std::string_view name;
  // Any other attribute might change its meaning, and is refused.
  std::vector<std::string_view> attributes;
  std::function<std::vector<Tensor>(const Call&)> apply;
};

// Adapts an operator with one output.
decltype(Operator::apply) single(std::function<Tensor(const Call&)> apply);

std::vector<Operator> arithmetic_operators();
std::vector<Operator> shape_operators();

// Throws unless the node's operator and attributes are supported.
const Operator& operator_of(const Node& node);

}  // namespace arena::exchange
