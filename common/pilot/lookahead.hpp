// Brings memory into the cache a line at a time, between other work, before it is needed.
#pragma once

#include <span>

#include "common/core/page_pool.hpp"

namespace arena {

class Lookahead {
 public:
  Lookahead() = default;
  explicit Lookahead(std::span<const float> floats)
      : next_(floats.data()), end_(floats.data() + floats.size()) {}

  void fetch_line() {
    if (next_ >= end_) return;
    __builtin_prefetch(next_);
    next_ += kLineFloats;
  }
  void fetch_all() {
    while (next_ < end_) fetch_line();
  }

 private:
  const float* next_ = nullptr;
  const float* end_ = nullptr;
};

}  // namespace arena
