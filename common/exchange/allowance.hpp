// Keeps the time and memory of an import in proportion to the bytes that it has read.
#pragma once

#include <algorithm>
#include <cstdint>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"

namespace arena::exchange {

// A step makes or visits one number, and is paid for beforehand.
class Allowance {
 public:
  void earn(std::size_t bytes) {
    steps_ = std::min<double>(steps_ + kStepsPerByte * bytes, limits::kOnnxSteps);
  }

  // In floating point, where a product of hostile sizes can't wrap round.
  void spend(double steps) {
    spent_ += steps;
    if (spent_ > steps_) throw Error("the model unfolds into too many numbers for its size");
  }

 private:
  static constexpr double kStepsPerByte = 8;

  double steps_ = 1 << 20;
  double spent_ = 0;
};

}  // namespace arena::exchange
