// Arranges a circuit as a stack of dense layers that computes the same, or says why there is none.
#pragma once

#include "common/exchange/circuit.hpp"

namespace arena::exchange {

// `design` comes with its channels named, one for each of the circuit's inputs and of `outputs`.
Pilot stack_layers(const Circuit& circuit, const std::vector<Term>& outputs, Design design);

}  // namespace arena::exchange
