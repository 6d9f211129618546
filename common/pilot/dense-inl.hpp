// What the kernels that run nets and those that teach them share.
#if defined(ARENA_DENSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef ARENA_DENSE_INL
#undef ARENA_DENSE_INL
#else
#define ARENA_DENSE_INL
#endif

#include "common/core/simd-inl.hpp"
#include "common/pilot/dense.hpp"

HWY_BEFORE_NAMESPACE();
namespace arena::HWY_NAMESPACE {

using Stratum = NetBank::Stratum;
using Tile = NetBank::Tile;

// Floats from one neuron of a unit to the next.
template <Packing kPacking>
constexpr int kSpread = kPacking == Packing::neurons ? 1 : kGroup;

template <Packing kPacking>
HWY_INLINE void copy_neuron(const float* from, float* to) {
  if constexpr (kPacking == Packing::neurons) {
    *to = *from;
  } else {
    for (int lane = 0; lane < kGroup; lane += kLanes) store(load(from + lane), to + lane);
  }
}

// The values that feed a layer.
template <Packing kPacking>
struct Feed {
  HWY_INLINE Feed(const NetBank& bank, const Stratum& stratum, const Columns& inputs,
                  const Pass& pass)
      : first(&stratum == bank.strata().data()),
        start(first ? inputs[0] : pass.values((&stratum)[-1], 0)),
        per_unit(first ? kSpread<kPacking> : (&stratum)[-1].width),
        per_input(first ? kBatchShips : kSpread<kPacking>) {}

  HWY_INLINE const float* of(int unit, int place) const {
    return start + (first ? unit : place) * per_unit;
  }
  static HWY_INLINE Floats read(const float* value, int lane) {
    return kPacking == Packing::neurons ? all(*value) : load(value + lane);
  }

  bool first;
  const float* start;
  std::ptrdiff_t per_unit;
  std::ptrdiff_t per_input;
};

// Calls `kernel.run<N, S>(tile)` for a tile of N whole groups, which has short rows if S.
template <Packing kPacking, int kWhole = 0, class Kernel>
HWY_INLINE void run_tile(const Kernel& kernel, Tile tile) {
  if constexpr (kWhole < NetBank::kTileGroups) {
    if (tile.groups != kWhole) return run_tile<kPacking, kWhole + 1>(kernel, tile);
    if constexpr (kPacking == Packing::neurons) {
      if (tile.short_row != 0) return kernel.template run<kWhole, true>(tile);
    }
  }
  if constexpr (kWhole > 0) kernel.template run<kWhole, false>(tile);
}

}  // namespace arena::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
