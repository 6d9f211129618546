// Runs a model once with unknowns for inputs. That folds its constants and shapes, and leaves what
// remains in a circuit.
#pragma once

#include "common/exchange/weights.hpp"

namespace arena::exchange {

// The terms of each of `outputs`, for a batch of one. Nodes that none of them needs are ignored.
// `circuit` must be empty, and must not outlive `model`.
std::vector<std::vector<Term>> trace(const Model& model, const std::vector<std::string>& outputs,
                                     Circuit& circuit, WeightReader& weights, Allowance& allowance);

}  // namespace arena::exchange
