#include "common/pilot/net_bank.hpp"

namespace arena {

NetBank::NetBank(std::span<const Layer> layers, Packing packing, int ships, bool with_momentum,
                 PagePool& pool)
    : packing_(packing) {
  int size = 0;
  for (const Layer& layer : layers) {
    const int width = layer.outputs * ships_per_unit();
    // Only this activation's slope can't be told from its value, so the others work in place.
    const int values = work_per_unit_ + (layer.activation == Activation::silu ? width : 0);
    strata_.push_back({layer, size, width, work_per_unit_, values});
    size += round_up(layer.parameters() * (packing == Packing::ships ? kGroup : 1), kGroup);
    work_per_unit_ = values + width;
    widest_ = std::max(widest_, round_up(width, kGroup));
  }
  const std::size_t units =
      packing == Packing::shared ? 1 : round_up(ships, ships_per_unit()) / ships_per_unit();
  unit_stride_ = packing == Packing::shared ? 0 : size;
  all_weights_ = units * size;
  // Momentum lies apart, so that inference reads one unbroken run of weights.
  momentum_offset_ = with_momentum ? all_weights_ : 0;
  floats_ = pool.take(all_weights_ + momentum_offset_ + kGroup);  // a short row is read as a group
}

NetBank::Strand NetBank::strand(const Stratum& stratum, int neuron) const {
  const int group = neuron * ships_per_unit() / kGroup;
  const Tile its = tile(stratum, group - group % kTileGroups);
  const int row = its.groups * floats_per_group();
  const int across =
      (neuron - its.first * kGroup / ships_per_unit()) * (packing_ == Packing::ships ? kGroup : 1);
  if (across < row) return {its.weights + across, row};
  return {its.weights + row * stratum.fan_in() + across - row, its.short_row};
}

template <class Visit>
void NetBank::for_each_weight(int ship, const Visit& visit) const {
  const bool by_ship = packing_ == Packing::ships;
  float* const start = weights(ship / ships_per_unit()) + (by_ship ? ship % kGroup : 0);
  std::size_t index = 0;
  for (const Stratum& stratum : strata_) {
    for (int neuron = 0; neuron < stratum.outputs; ++neuron) {
      const Strand its = strand(stratum, neuron);
      for (int input = 0; input < stratum.fan_in(); ++input) visit(index++, start + its[input]);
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
