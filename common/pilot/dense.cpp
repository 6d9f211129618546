#include "common/pilot/dense.hpp"

#include <cassert>

#include "common/pilot/learners.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/pilot/dense.cpp"
#include "common/core/simd_targets.hpp"

#include "common/pilot/activation-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {
namespace {

using Stratum = NetBank::Stratum;

// How many groups are kept in registers at once.
constexpr int kTile = 6;

// No healthy net comes near these. They keep the weights of one that diverges finite.
constexpr float kLargestError = 4;
constexpr float kLargestInput = 100;

// The values that feed a layer, for one unit.
template <Packing kPacking>
struct Feed {
  static constexpr int kSpread = kPacking == Packing::neurons ? 1 : kGroup;

  HWY_INLINE Feed(const NetBank& bank, const Stratum& stratum, const Columns& inputs,
                  const Pass& pass, int place) {
    const bool first = &stratum == bank.strata().data();
    start = first ? inputs[0] + pass.units[place] * kSpread : pass.values((&stratum)[-1], place);
    stride = first ? kBatchShips : kSpread;
  }
  HWY_INLINE Floats operator()(int input, int lane) const {
    const float* value = start + input * stride;
    return kPacking == Packing::neurons ? all(*value) : load(value + lane);
  }

  const float* start;
  std::size_t stride;
};

template <Packing kPacking>
HWY_INLINE Floats weight(const float* row, int group, int lane) {
  return kPacking == Packing::shared ? all(row[group]) : load(row + group * kGroup + lane);
}

// Calls `kernel.run<N>(first)` for tiles of N groups that cover `groups`.
template <class Kernel>
HWY_INLINE void for_each_tile(int groups, const Kernel& kernel) {
  int first = 0;
  for (; groups - first >= kTile; first += kTile) kernel.template run<kTile>(first);
  switch (groups - first) {
    case 1:
      return kernel.template run<1>(first);
    case 2:
      return kernel.template run<2>(first);
    case 3:
      return kernel.template run<3>(first);
    case 4:
      return kernel.template run<4>(first);
    case 5:
      return kernel.template run<5>(first);
    default:
      return;
  }
}

// Every neuron adds its inputs to its bias in order, whatever the packing and the vector width.
template <Packing kPacking>
struct WeightedSums {
  template <int kGroups>
  void run(int first) const {
    const int fan = stratum.inputs;
    const std::size_t stride = stratum.row;
    const bool biased = stratum.biased;
    const int offset = stratum.weights + first * (kPacking == Packing::shared ? 1 : kGroup);
    for (int place = 0; place < pass.count; ++place) {
      const Feed<kPacking> feed(bank, stratum, inputs, pass, place);
      const float* const weights = bank.weights(pass.units[place]) + offset;
      float* const out = pass.sums(stratum, place) + first * kGroup;
      for (int lane = 0; lane < kGroup; lane += kLanes) {
        Floats sums[kGroups];
#pragma GCC unroll 6
        for (int g = 0; g < kGroups; ++g) {
          sums[g] = biased ? weight<kPacking>(weights + fan * stride, g, lane) : all(0);
        }
        const float* row = weights;
        for (int input = 0; input < fan; ++input, row += stride) {
          const Floats value = feed(input, lane);
#pragma GCC unroll 6
          for (int g = 0; g < kGroups; ++g) sums[g] += weight<kPacking>(row, g, lane) * value;
        }
#pragma GCC unroll 6
        for (int g = 0; g < kGroups; ++g) store(sums[g], out + g * kGroup + lane);
      }
    }
  }

  const NetBank& bank;
  const Stratum& stratum;
  const Columns& inputs;
  const Pass& pass;
};

template <Packing kPacking>
void forward_packed(const NetBank& bank, const Columns& inputs, Pass& pass, Columns& outputs) {
  for (const Stratum& stratum : bank.strata()) {
    for_each_tile(stratum.width / kGroup, WeightedSums<kPacking>{bank, stratum, inputs, pass});
    activate(stratum, pass.sums(stratum, 0), pass.values(stratum, 0), stratum.width * pass.count);
  }
  constexpr int kSpread = Feed<kPacking>::kSpread;
  const Stratum& last = bank.strata().back();
  for (int place = 0; place < pass.count; ++place) {
    const float* values = pass.values(last, place);
    float* const column = outputs[0] + pass.units[place] * kSpread;
    for (int output = 0; output < last.outputs; ++output) {
      hwy::CopyBytes<kSpread * sizeof(float)>(values + output * kSpread,
                                              column + output * kBatchShips);
    }
  }
}

void forward(const NetBank& bank, const Columns& inputs, Pass& pass, Columns& outputs) {
  switch (bank.packing()) {
    case Packing::neurons:
      return forward_packed<Packing::neurons>(bank, inputs, pass, outputs);
    case Packing::ships:
      return forward_packed<Packing::ships>(bank, inputs, pass, outputs);
    case Packing::shared:
      return forward_packed<Packing::shared>(bank, inputs, pass, outputs);
  }
}

// Steps the weights of one layer of one unit. On the way it adds the blame that each input takes,
// by the weights as they were, to a group of `blame`.
template <Packing kPacking>
struct Descent {
  template <int kGroups>
  HWY_INLINE void run(int first) const {
    const int fan = stratum.inputs;
    const int rows = stratum.fan_in();
    const std::size_t stride = stratum.row;
    for (int lane = 0; lane < kGroup; lane += kLanes) {
      const Mask learns = to_mask(lanes, lane);
      const Floats decay = hn::IfThenElse(learns, all(kMomentum), all(1));
      Floats error[kGroups];
#pragma GCC unroll 6
      for (int g = 0; g < kGroups; ++g) error[g] = load(errors + (first + g) * kGroup + lane);
      float* row = weights + first * kGroup + lane;
      for (int input = 0; input < rows; ++input, row += stride) {
        const Floats pull =
            input < fan ? all(rate) * clamp(feed(input, lane), -kLargestInput, kLargestInput)
                        : all(rate);
        float* const its_blame = blame + input * kGroup + lane;
        Floats sum = first == 0 ? all(0) : load(its_blame);
#pragma GCC unroll 6
        for (int g = 0; g < kGroups; ++g) {
          float* const at = row + g * kGroup;
          const Floats old = load(at);
          sum += old * error[g];
          const Floats step = pull * error[g] + decay * load(at + momentum);
          store(step, at + momentum);
          store(old + (kPacking == Packing::ships ? hn::IfThenElseZero(learns, step) : step), at);
        }
        store(sum, its_blame);
      }
    }
  }

  const Stratum& stratum;
  Feed<kPacking> feed;
  float* weights;
  std::size_t momentum;
  const float* errors;
  float* blame;
  ShipSet lanes;
  float rate;
};

// Sums each of `count` groups to one float, in pairs, so the order is that of no vector width.
void add_up_groups(float* groups, int count) {
  for (int size = count * kGroup / 2; size >= count; size /= 2) {
    for (int i = 0; i < size; i += kLanes) {
      Floats even;
      Floats odd;
      hn::LoadInterleaved2(kFloats, groups + 2 * i, even, odd);
      store(even + odd, groups + i);
    }
  }
}

template <Packing kPacking>
void backward_packed(NetBank& bank, const Columns& inputs, const Pass& pass, const Columns& misses,
                     ShipSet ships, float rate) {
  constexpr int kSpread = Feed<kPacking>::kSpread;
  const std::vector<Stratum>& strata = bank.strata();
  float* const errors = pass.work.at(bank.work_per_unit() * pass.count);
  float* const blame = errors + bank.widest();
  for (int place = 0; place < pass.count; ++place) {
    const int slot = pass.units[place] * kSpread;
    const ShipSet lanes = kPacking == Packing::ships ? (ships >> slot) & 0xff : 0xff;
    if (lanes == 0) continue;
    for (int output = 0; output < strata.back().outputs; ++output) {
      hwy::CopyBytes<kSpread * sizeof(float)>(misses[output] + slot, blame + output * kSpread);
    }
    for (auto stratum = strata.rbegin(); stratum != strata.rend(); ++stratum) {
      const float* sums = pass.sums(*stratum, place);
      const float* values = pass.values(*stratum, place);
      for (int i = 0; i < stratum->width; i += kLanes) {
        const Mask real = kPacking == Packing::ships
                              ? to_mask(lanes, i % kGroup)
                              : hn::FirstN(kFloats, std::max(stratum->outputs - i, 0));
        const Floats error = load(blame + i) * slope(*stratum, load(sums + i), load(values + i));
        store(hn::IfThenElseZero(real, clamp(error, -kLargestError, kLargestError)), errors + i);
      }
      for_each_tile(stratum->width / kGroup,
                    Descent<kPacking>{*stratum,
                                      {bank, *stratum, inputs, pass, place},
                                      bank.weights(pass.units[place]) + stratum->weights,
                                      bank.momentum_offset(),
                                      errors,
                                      blame,
                                      lanes,
                                      rate});
      if (kPacking == Packing::neurons && stratum + 1 != strata.rend()) {
        add_up_groups(blame, round_up(stratum->inputs, kGroup));
      }
    }
  }
}

void backward(NetBank& bank, const Columns& inputs, const Pass& pass, const Columns& misses,
              ShipSet ships, float rate) {
  assert(bank.packing() != Packing::shared && bank.momentum_offset() > 0);
  if (bank.packing() == Packing::neurons) {
    backward_packed<Packing::neurons>(bank, inputs, pass, misses, ships, rate);
  } else {
    backward_packed<Packing::ships>(bank, inputs, pass, misses, ships, rate);
  }
}

}  // namespace
}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena {

HWY_EXPORT(forward);
HWY_EXPORT(backward);

void Pass::choose(const NetBank& bank, ShipSet ships) {
  int chosen = 0;
  if (bank.packing() == Packing::neurons) {
    for_each_slot(ships, [&](int slot) { units[chosen++] = slot; });
  } else {
    for (int unit = 0; ships != 0; ++unit, ships >>= kGroup) {
      if ((ships & 0xff) != 0) units[chosen++] = unit;
    }
  }
  count = chosen;
  // After the values come one layer's errors, and a group of blame for each of its parameters.
  const int rows = std::max(bank.widest(), bank.strata().front().inputs) + 1;
  work.grow(bank.work_per_unit() * count + bank.widest() + rows * kGroup);
}

void forward(const NetBank& bank, const Columns& inputs, Pass& pass, Columns& outputs) {
  HWY_DYNAMIC_DISPATCH(forward)(bank, inputs, pass, outputs);
}

void backward(NetBank& bank, const Columns& inputs, const Pass& pass, const Columns& misses,
              ShipSet ships, float rate) {
  HWY_DYNAMIC_DISPATCH(backward)(bank, inputs, pass, misses, ships, rate);
}

std::vector<std::vector<float>> layer_values(const NetBank& bank, const Pass& pass, int ship) {
  const int spread = bank.ships_per_unit();
  const int place =
      static_cast<int>(std::ranges::find(pass.units, ship / spread) - pass.units.begin());
  std::vector<std::vector<float>> layers;
  for (const NetBank::Stratum& stratum : bank.strata()) {
    std::vector<float>& values = layers.emplace_back();
    for (int neuron = 0; neuron < stratum.outputs; ++neuron) {
      values.push_back(pass.values(stratum, place)[neuron * spread + ship % spread]);
    }
  }
  return layers;
}

}  // namespace arena
#endif
