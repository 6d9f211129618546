// Memory for many blocks that are made and freed together. Past the first few it lies in
// huge pages, since nets in ordinary ones would each cost a walk through the page tables.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace arena {

inline constexpr int kLineFloats = 16;  // in a cache line

class PagePool {
 public:
  // Zeros on a cache line boundary. They may outlive the pool.
  std::shared_ptr<float[]> take(std::size_t floats);

 private:
  std::shared_ptr<float[]> slab_;  // goes back to the system with the last of its blocks
  std::span<float> left_;
  std::size_t taken_ = 0;
};

}  // namespace arena
