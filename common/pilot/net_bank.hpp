// The weights of several nets of one shape, laid out for the kernels in dense.hpp.
#pragma once

#include <span>
#include <vector>

#include "common/core/batch.hpp"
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
  struct Stratum : Layer {
    int row;      // floats of weights for each input
    int weights;  // where they start in a unit
    int width;    // floats of output for each unit
    int sums;     // where those start in the workspace, before and after activation, per unit
    int values;
  };

  NetBank(std::span<const Layer> layers, Packing packing, int ships, bool with_momentum);

  // These take the order of Pilot::weights. Empty `momentum` stands for zeros.
  void put(int ship, std::span<const float> weights, std::span<const float> momentum);
  void get(int ship, std::span<float> weights, std::span<float> momentum) const;

  Packing packing() const { return packing_; }
  int ships_per_unit() const { return packing_ == Packing::neurons ? 1 : kGroup; }
  const std::vector<Stratum>& strata() const { return strata_; }
  float* weights(int unit) const { return floats_.at(unit * unit_stride_); }
  std::size_t momentum_offset() const { return momentum_offset_; }
  int work_per_unit() const { return work_per_unit_; }
  int widest() const { return widest_; }

 private:
  template <class Visit>
  void for_each_weight(int ship, const Visit& visit) const;

  Packing packing_;
  std::vector<Stratum> strata_;
  std::size_t momentum_offset_ = 0;  // 0: there is no momentum
  std::size_t unit_stride_ = 0;
  int work_per_unit_ = 0;
  int widest_ = 0;
  Aligned<float> floats_;
};

}  // namespace arena
