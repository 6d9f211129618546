// Backpropagation, the `backward` of dense.hpp.

#include <cassert>

#include "common/pilot/learners.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "common/pilot/descent.cpp"
#include "common/core/simd_targets.hpp"

#include "common/pilot/activation-inl.hpp"
#include "common/pilot/dense-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {
namespace {

// No healthy net comes near these. They keep the weights of one that diverges finite.
constexpr float kLargestError = 4;
constexpr float kLargestInput = 100;

// Moves a vector of weights that were `old`. Packed by ships, only the lanes that learn move.
template <Packing kPacking>
HWY_INLINE void step(float* weights, float* momentum, Floats old, Floats push, Mask learns) {
  constexpr bool kMasked = kPacking == Packing::ships;
  const Floats decay = kMasked ? hn::IfThenElse(learns, all(kMomentum), all(1)) : all(kMomentum);
  const Floats change = push + decay * load(momentum);
  store(change, momentum);
  store(old + (kMasked ? hn::IfThenElseZero(learns, change) : change), weights);
}

// Steps the weights of one layer of one unit. If `kBlames`, it adds on the way the blame that each
// input takes, by the weights as they were, to a group of `blame`.
template <Packing kPacking, bool kBlames>
struct Descent {
  template <int kWhole, bool kShort>
  HWY_INLINE void run(Tile tile) const {
    const std::ptrdiff_t rows = inputs + (biased ? 1 : 0);
    float* const short_rows = weights + tile.weights + rows * kWhole * kGroup;
    // Downward, because the end of a short row's pushes spills onto the next row's.
    for (int lane = kGroup - kLanes; lane >= 0; lane -= kLanes) {
      const Mask learns = to_mask(lanes, lane);
      const Mask real = hn::FirstN(kFloats, std::max(tile.short_row - lane, 0));
      Floats error[kWhole + kShort];
#pragma GCC unroll 6
      for (int g = 0; g < kWhole + kShort; ++g) {
        error[g] = load(errors + (tile.first + g) * kGroup + lane);
        if (kPacking == Packing::ships) error[g] = hn::IfThenElseZero(learns, error[g]);
        if (g == kWhole) error[g] = hn::IfThenElseZero(real, error[g]);
      }
      const auto step_row = [&](std::ptrdiff_t input, Floats pull,
                                bool blames) HWY_ATTR ARENA_INLINE {
        float* const row = weights + tile.weights + input * kWhole * kGroup + lane;
        float* const its_blame = blame + input * kGroup + lane;
        Floats sum = tile.first == 0 ? all(0) : load(its_blame);
#pragma GCC unroll 6
        for (int g = 0; g < kWhole; ++g) {
          const Floats old = load(row + g * kGroup);
          sum += old * error[g];
          step<kPacking>(row + g * kGroup, row + g * kGroup + momentum, old, pull * error[g],
                         learns);
        }
        if constexpr (kShort) {
          const std::ptrdiff_t at = input * tile.short_row + lane;
          sum += hn::IfThenElseZero(real, load(short_rows + at)) * error[kWhole];
          store(pull * error[kWhole], pushes + at);
        }
        if (blames) store(sum, its_blame);
        if (kPacking == Packing::neurons) ahead.fetch_line();
      };
      const float* value = values;
      for (int input = 0; input < inputs; ++input, value += per_input) {
        const Floats fed = clamp(Feed<kPacking>::read(value, lane), -kLargestInput, kLargestInput);
        step_row(input, all(rate) * fed, kBlames);
      }
      if (biased) step_row(inputs, all(rate), false);
    }
    // Short rows overlap as groups, so their pushes were laid end to end, to be taken together.
    for (int i = 0; kShort && i < rows * tile.short_row; i += kLanes) {
      float* const at = short_rows + i;
      step<kPacking>(at, at + momentum, load(at), load(pushes + i), to_mask(lanes, 0));
    }
  }

  int inputs;
  bool biased;
  const float* values;
  std::ptrdiff_t per_input;
  float* weights;
  std::size_t momentum;
  const float* errors;
  float* blame;
  float* pushes;
  ShipSet lanes;
  float rate;
  Lookahead& ahead;
};

// Sums each run of `kCount` floats to one lane, in pairs, so the order is that of no vector width.
template <int kCount>
HWY_INLINE Floats sums_of_runs(const float* runs) {
  if constexpr (kCount == 1) {
    return load(runs);
  } else {
    const Floats low = sums_of_runs<kCount / 2>(runs);
    const Floats high = sums_of_runs<kCount / 2>(runs + kCount / 2 * kLanes);
#if HWY_TARGET == HWY_SCALAR
    return low + high;
#else
    return hn::ConcatEven(kFloats, high, low) + hn::ConcatOdd(kFloats, high, low);
#endif
  }
}

// Layer by layer, so that no unit has to wait for its own last step.
template <Packing kPacking>
void backward_packed(NetBank& bank, const Columns& inputs, Pass& pass, const Columns& misses,
                     ShipSet ships, float rate) {
  constexpr int kFloatsEach = kSpread<kPacking>;
  const std::vector<Stratum>& strata = bank.strata();
  const int widest = bank.widest();
  float* const all_errors = pass.work.at(bank.work_per_unit() * pass.room);
  float* const all_blame = all_errors + widest * pass.count;
  float* const groups = all_blame + widest * pass.count;
  float* const pushes = groups + bank.most_rows() * kGroup;
  const auto lanes_of = [&](int place) { return ships >> (pass.units[place] * kFloatsEach); };
  ShipSet places = 0;
  for (int place = 0; place < pass.count; ++place) {
    places |= ShipSet{(lanes_of(place) & first_slots(kFloatsEach)) != 0} << place;
  }
  const int outputs = strata.back().outputs;
  for (ShipSet left = places; left != 0; left &= left - 1) {
    const int place = std::countr_zero(left);
    const float* const from = misses[0] + pass.units[place] * kFloatsEach;
    for (int output = 0; output < outputs; ++output) {
      copy_neuron<kPacking>(from + output * kBatchShips,
                            all_blame + place * widest + output * kFloatsEach);
    }
  }
  Lookahead ahead = pass.ahead;
  for (auto layer = strata.rbegin(); layer != strata.rend(); ++layer) {
    const Stratum stratum = *layer;
    const float* const sums = pass.sums(stratum, 0);
    const float* const values = pass.values(stratum, 0);
    with_curve(stratum, [&](auto curve) HWY_ATTR ARENA_INLINE {
      for (ShipSet left = places; left != 0; left &= left - 1) {
        const int place = std::countr_zero(left);
        for (int i = 0; i < stratum.width; i += kLanes) {
          const int at = place * stratum.width + i;
          const Floats error = load(all_blame + place * widest + i) *
                               curve.slope(load(sums + at), load(values + at));
          store(clamp(error, -kLargestError, kLargestError), all_errors + place * widest + i);
        }
      }
    });
    const Feed<kPacking> feed(bank, *layer, inputs, pass);
    const auto descend = [&](auto blames) HWY_ATTR ARENA_INLINE {
      for (ShipSet left = places; left != 0; left &= left - 1) {
        const int place = std::countr_zero(left);
        const int unit = pass.units[place];
        float* const blame = all_blame + place * widest;
        const Descent<kPacking, blames> descent{stratum.inputs,
                                                stratum.biased,
                                                feed.of(unit, place),
                                                feed.per_input,
                                                bank.weights(unit),
                                                bank.momentum_offset(),
                                                all_errors + place * widest,
                                                kPacking == Packing::neurons ? groups : blame,
                                                pushes,
                                                lanes_of(place),
                                                rate,
                                                ahead};
        for (int first = 0; first * kGroup < stratum.width; first += NetBank::kTileGroups) {
          run_tile<kPacking>(descent, bank.tile(stratum, first));
        }
        for (int i = 0; blames && kPacking == Packing::neurons && i < stratum.inputs; i += kLanes) {
          store(sums_of_runs<kGroup>(groups + i * kGroup), blame + i);
        }
      }
    };
    feed.first ? descend(std::false_type()) : descend(std::true_type());
  }
  pass.ahead = ahead;
}

void backward(NetBank& bank, const Columns& inputs, Pass& pass, const Columns& misses,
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

HWY_EXPORT(backward);

void backward(NetBank& bank, const Columns& inputs, Pass& pass, const Columns& misses,
              ShipSet ships, float rate) {
  HWY_DYNAMIC_DISPATCH(backward)(bank, inputs, pass, misses, ships, rate);
}

}  // namespace arena
#endif
