#include "common/pilot/dense.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/pilot/dense.cpp"
#include "common/core/simd_targets.hpp"

#include "common/pilot/activation-inl.hpp"
#include "common/pilot/dense-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {
namespace {

// Every neuron adds its inputs to its bias in order, whatever the packing and the vector width.
template <Packing kPacking>
struct WeightedSums {
  template <int kWhole, bool kShort>
  HWY_NOINLINE void run(Tile tile) const {
    constexpr int kGroups = kWhole + kShort;
    // Each sum waits for its last addition, so a narrow tile leaves time for a second unit.
    constexpr int kUnits = kGroups <= 3 ? 2 : 1;
    constexpr int kSums = kUnits * kGroups;
    constexpr std::ptrdiff_t kRow = kWhole * (kPacking == Packing::shared ? 1 : kGroup);
    const Feed<kPacking> feed(bank, stratum, inputs, pass);
    const bool biased = stratum.biased;
    const std::ptrdiff_t fan = stratum.inputs;
    const std::ptrdiff_t short_rows = stratum.fan_in() * kRow;
    const std::ptrdiff_t short_row = tile.short_row;
    const std::ptrdiff_t width = stratum.width;
    const std::size_t unit_stride = bank.unit_stride();
    const int count = pass.count;
    const std::uint8_t* const units = pass.units.data();
    const float* const first_weights = bank.weights(0) + tile.weights;
    Lookahead ahead = pass.ahead;
    float* out = pass.sums(stratum, 0) + tile.first * kGroup;
    for (int place = 0; place < count; place += kUnits, out += kUnits * width) {
      const float* weights[kUnits];
      const float* values[kUnits];
#pragma GCC unroll 2
      for (int u = 0; u < kUnits; ++u) {
        weights[u] = first_weights + units[place + u] * unit_stride;
        values[u] = feed.of(units[place + u], place + u);
      }
      // Downward, because the end of a short row spills onto the start of the next unit's sums.
      for (int lane = kGroup - kLanes; lane >= 0; lane -= kLanes) {
        const auto weight = [&](int i, std::ptrdiff_t input) HWY_ATTR ARENA_INLINE {
          const float* const start = weights[i / kGroups];
          const int group = i % kGroups;
          if (kPacking == Packing::shared) return all(start[input * kRow + group]);
          return load(
              start + lane +
              (group < kWhole ? input * kRow + group * kGroup : short_rows + input * short_row));
        };
        Floats sums[kSums];
#pragma GCC unroll 6
        for (int i = 0; i < kSums; ++i) sums[i] = biased ? weight(i, fan) : all(0);
        for (std::ptrdiff_t input = 0; input < fan; ++input) {
          if (kPacking == Packing::neurons) ahead.fetch_line();
#pragma GCC unroll 6
          for (int i = 0; i < kSums; ++i) {
            sums[i] +=
                weight(i, input) * feed.read(values[i / kGroups] + input * feed.per_input, lane);
          }
        }
#pragma GCC unroll 6
        for (int i = 0; i < kSums; ++i) {
          store(sums[i], out + i / kGroups * width + i % kGroups * kGroup + lane);
          if (kPacking == Packing::ships) ahead.fetch_line();
        }
      }
    }
    pass.ahead = ahead;
  }

  const NetBank& bank;
  const Stratum& stratum;
  const Columns& inputs;
  Pass& pass;
};

template <Packing kPacking>
void forward_packed(const NetBank& bank, const Columns& inputs, Pass& pass) {
  constexpr int kStep = NetBank::kTileGroups;
  for (const Stratum& stratum : bank.strata()) {
    const WeightedSums<kPacking> sums{bank, stratum, inputs, pass};
    // The last tile goes first, so that the others overwrite what it spills.
    for (int first = (stratum.width - 1) / (kStep * kGroup) * kStep; first >= 0; first -= kStep) {
      run_tile<kPacking>(sums, bank.tile(stratum, first));
    }
    activate(stratum, pass.sums(stratum, 0), pass.values(stratum, 0), stratum.width * pass.count);
  }
}

template <Packing kPacking>
void copy_packed(const NetBank& bank, const Pass& pass, Columns& outputs) {
  const Stratum& last = bank.strata().back();
  const int count = last.outputs;
  const float* values = pass.values(last, 0);
  float* const columns = outputs[0];
  for (const int unit : std::span(pass.units).first(pass.count)) {
    for (int output = 0; output < count; ++output, values += kSpread<kPacking>) {
      copy_neuron<kPacking>(values, columns + output * kBatchShips + unit * kSpread<kPacking>);
    }
  }
}

void copy_outputs(const NetBank& bank, const Pass& pass, Columns& outputs) {
  if (bank.packing() == Packing::neurons) return copy_packed<Packing::neurons>(bank, pass, outputs);
  copy_packed<Packing::ships>(bank, pass, outputs);
}

void forward(const NetBank& bank, const Columns& inputs, Pass& pass) {
  switch (bank.packing()) {
    case Packing::neurons:
      return forward_packed<Packing::neurons>(bank, inputs, pass);
    case Packing::ships:
      return forward_packed<Packing::ships>(bank, inputs, pass);
    case Packing::shared:
      return forward_packed<Packing::shared>(bank, inputs, pass);
  }
}

}  // namespace
}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace arena {

HWY_EXPORT(forward);
HWY_EXPORT(copy_outputs);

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
  units[count] = units[count - 1];
  room = round_up(count, bank.packing() == Packing::neurons ? kGroup : 2);
  // After the values come each unit's errors and blame, and two groups for each row of one layer.
  work.grow(bank.work_per_unit() * room + 2 * bank.widest() * count +
            2 * bank.most_rows() * kGroup);
}

void copy_outputs(const NetBank& bank, const Pass& pass, Columns& outputs) {
  HWY_DYNAMIC_DISPATCH(copy_outputs)(bank, pass, outputs);
}

void forward(const NetBank& bank, const Columns& inputs, Pass& pass) {
  HWY_DYNAMIC_DISPATCH(forward)(bank, inputs, pass);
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
