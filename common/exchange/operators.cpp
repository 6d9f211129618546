#include "common/exchange/operators.hpp"

#include <cmath>

namespace arena::exchange {
namespace {

// Beyond any real size, yet safe to add to. Slices end at the largest integer to mean "the rest".
constexpr double kFarthest = 0x1p40;

}  // namespace

const Tensor& Call::input(std::size_t index) const {
  if (!has(index)) throw Error("input {} is missing", index + 1);
  return *inputs[index];
}

std::vector<double> Call::constants(std::size_t index) const {
  allowance.spend(input(index).terms.size());
  std::vector<double> values;
  for (const Term& term : input(index).terms) {
    if (!term.constant()) throw Error("input {} must be a constant", index + 1);
    values.push_back(term.offset);
  }
  return values;
}

Integers Call::integers(std::size_t index) const {
  Integers values;
  for (const double value : constants(index)) {
    if (value != std::trunc(value)) throw Error("input {} must be whole numbers", index + 1);
    values.push_back(static_cast<std::int64_t>(std::clamp(value, -kFarthest, kFarthest)));
  }
  return values;
}

std::optional<Integers> Call::list(const std::string& name, std::size_t index) const {
  if (has(index)) return integers(index);
  if (node.attributes.contains(name)) return attribute<Integers>(name);
  return {};
}

decltype(Operator::apply) single(std::function<Tensor(const Call&)> apply) {
  return [apply = std::move(apply)](const Call& call) {
    std::vector<Tensor> results;
    results.push_back(apply(call));
    return results;
  };
}

const Operator& operator_of(const Node& node) {
  static const std::vector<Operator> operators = [] {
    std::vector<Operator> all = arithmetic_operators();
    std::ranges::move(shape_operators(), std::back_inserter(all));
    return all;
  }();
  const auto found = std::ranges::find(operators, node.op, &Operator::name);
  if (found == operators.end()) {
    throw Error("the operator {} is not supported; a pilot is a stack of dense layers",
                in_quotes(node.op));
  }
  for (const auto& [name, value] : node.attributes) {
    if (std::ranges::count(found->attributes, name) == 0) {
      throw Error("{} with the attribute {} is not supported", node.op, in_quotes(name));
    }
  }
  return *found;
}

}  // namespace arena::exchange
