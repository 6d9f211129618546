// Inference and backpropagation for the nets in a bank.
#pragma once

#include <array>
#include <vector>

#include "common/pilot/lookahead.hpp"
#include "common/pilot/net_bank.hpp"

namespace arena {

// A run of chosen ships through their nets. It keeps every neuron's value for `backward`.
struct Pass {
  // Chooses the units that hold `ships`, and makes room for them.
  void choose(const NetBank& bank, ShipSet ships);
  // The values of one layer for the unit at `place` in `units`.
  float* values(const NetBank::Stratum& stratum, int place) const {
    return work.at(stratum.values * room + place * stratum.width);
  }
  float* sums(const NetBank::Stratum& stratum, int place) const {
    return work.at(stratum.sums * room + place * stratum.width);
  }

  // The last is there twice, for kernels that take them in pairs.
  std::array<std::uint8_t, kBatchShips + 1> units{};
  int count = 0;
  int room = 0;  // for this many units in each layer, which keeps the layers aligned
  Aligned<float> work;
  Lookahead ahead;  // what the kernels fetch as they go
};

void forward(const NetBank& bank, const Columns& inputs, Pass& pass);

// Writes the outputs of the pass's units and leaves the other slots alone.
void copy_outputs(const NetBank& bank, const Pass& pass, Columns& outputs);

// One step with momentum down the squared error, for `ships`, all of which the last `forward` of
// this pass covered. `misses` holds target - output.
void backward(NetBank& bank, const Columns& inputs, Pass& pass, const Columns& misses,
              ShipSet ships, float rate);

// The values of every layer for one ship of a pass.
std::vector<std::vector<float>> layer_values(const NetBank& bank, const Pass& pass, int ship);

}  // namespace arena
