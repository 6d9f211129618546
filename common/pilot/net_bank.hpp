// The weights of several nets of one shape, laid out for the kernels in dense.hpp.
#pragma once

#include <span>
#include <vector>

#include "common/core/batch.hpp"
#include "common/core/page_pool.hpp"
#include "common/pilot/pilot.hpp"

namespace arena {

// What the eight floats of a group are. All three give the same outputs, bit for bit.
enum class Packing {
  neurons,  // eight neurons of one ship: ships can be evaluated and taught one by one
  ships,    // one neuron of eight ships: no padding, for when most ships have work every tick
  shared,   // as `ships`, but all read one set of weights
};

// A unit is what one pass of a kernel handles: one ship if packed by neurons, else eight.
class NetBank {
 public:
  // The most groups of a layer's outputs that a kernel keeps in registers at once.
  static constexpr int kTileGroups = 6;

  // The weights that lead to some of a layer's outputs. Its whole groups come first, with a row for
  // each input. Packed by neurons, the outputs that are left over follow, in rows just that short.
  struct Tile {
    int first;      // group of outputs
    int groups;     // whole ones
    int short_row;  // floats
    int weights;    // where they start in a unit
  };

  struct Stratum : Layer {
    int weights;  // where they start in a unit
    int width;    // floats of output for each unit
    int sums;     // where those start in the workspace, before and after activation, per unit
    int values;
  };

  // Where the weights of one neuron are in a unit.
  struct Strand {
    int operator[](int input) const { return start + input * stride; }

    int start;
    int stride;
  };

  NetBank(std::span<const Layer> layers, Packing packing, int ships, bool with_momentum,
          PagePool& pool);

  // These take the order of Pilot::weights. Empty `momentum` stands for zeros.
  void put(int ship, std::span<const float> weights, std::span<const float> momentum);
  void get(int ship, std::span<float> weights, std::span<float> momentum) const;

  // A layer's tiles start at every kTileGroups-th group.
  Tile tile(const Stratum& stratum, int first) const {
    const int left = std::min(stratum.width - first * kGroup, kTileGroups * kGroup);
    return {first, left / kGroup, left % kGroup,
            stratum.weights + first * floats_per_group() * stratum.fan_in()};
  }
  Strand strand(const Stratum& stratum, int neuron) const;

  Packing packing() const { return packing_; }
  int ships_per_unit() const { return packing_ == Packing::neurons ? 1 : kGroup; }
  const std::vector<Stratum>& strata() const { return strata_; }
  float* weights(int unit) const { return floats_.get() + unit * unit_stride_; }
  std::span<const float> momentum(int unit) const {
    return {weights(unit) + momentum_offset_, unit_stride_};
  }
  // All units' weights, and after them their momentum if that is wanted.
  std::span<const float> contents(bool with_momentum) const {
    return {floats_.get(), all_weights_ + (with_momentum ? momentum_offset_ : 0)};
  }
  std::size_t unit_stride() const { return unit_stride_; }
  std::size_t momentum_offset() const { return momentum_offset_; }
  int work_per_unit() const { return work_per_unit_; }
  int widest() const { return widest_; }
  int most_rows() const { return std::max(widest_, strata_.front().inputs) + 1; }

 private:
  int floats_per_group() const { return packing_ == Packing::shared ? 1 : kGroup; }
  template <class Visit>
  void for_each_weight(int ship, const Visit& visit) const;

  Packing packing_;
  std::vector<Stratum> strata_;
  std::size_t all_weights_ = 0;
  std::size_t momentum_offset_ = 0;  // 0: there is no momentum
  std::size_t unit_stride_ = 0;
  int work_per_unit_ = 0;
  int widest_ = 0;
  std::shared_ptr<float[]> floats_;
};

}  // namespace arena
