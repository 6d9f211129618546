#include "common/pilot/net_bank.hpp"

namespace arena {

NetBank::NetBank(std::span<const Layer> layers, Packing packing, int ships, bool with_momentum)
    : packing_(packing) {
  int size = 0;
  for (const Layer& layer : layers) {
    const int by_neuron = round_up(layer.outputs, kGroup);
    const int by_ship = layer.outputs * kGroup;
    const int row = packing == Packing::ships ? by_ship : by_neuron;
    const int width = packing == Packing::neurons ? by_neuron : by_ship;
    // Only this activation's slope can't be told from its value, so the others work in place.
    const int values = work_per_unit_ + (layer.activation == Activation::silu ? width : 0);
    strata_.push_back({layer, row, size, width, work_per_unit_, values});
    size += layer.fan_in() * row;
    work_per_unit_ = values + width;
    widest_ = std::max(widest_, width);
  }
  const std::size_t units =
      packing == Packing::shared ? 1 : round_up(ships, ships_per_unit()) / ships_per_unit();
  unit_stride_ = packing == Packing::shared ? 0 : size;
  // Momentum lies apart, so that inference reads one unbroken run of weights.
  momentum_offset_ = with_momentum ? units * size : 0;
  floats_.grow(units * size + momentum_offset_);
}

template <class Visit>
void NetBank::for_each_weight(int ship, const Visit& visit) const {
  const bool by_ship = packing_ == Packing::ships;
  float* const start = weights(ship / ships_per_unit()) + (by_ship ? ship % kGroup : 0);
  std::size_t index = 0;
  for (const Stratum& stratum : strata_) {
    for (int neuron = 0; neuron < stratum.outputs; ++neuron) {
      float* weight = start + stratum.weights + neuron * (by_ship ? kGroup : 1);
      for (int input = 0; input < stratum.fan_in(); ++input) {
        visit(index++, weight + input * stratum.row);
      }
    }
  }
}

void NetBank::put(int ship, std::span<const float> weights, std::span<const float> momentum) {
  for_each_weight(ship, [&](std::size_t index, float* weight) {
    // Without momentum both land on the same float, so the order matters.
    weight[momentum_offset_] = momentum.empty() ? 0 : momentum[index];
    *weight = weights[index];
  });
}

void NetBank::get(int ship, std::span<float> weights, std::span<float> momentum) const {
  for_each_weight(ship, [&](std::size_t index, const float* weight) {
    weights[index] = *weight;
    if (!momentum.empty()) momentum[index] = weight[momentum_offset_];
  });
}

}  // namespace arena
