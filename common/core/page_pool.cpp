#include "common/core/page_pool.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <utility>

namespace arena {
namespace {

constexpr std::size_t kHugePageFloats = (2 << 20) / sizeof(float);
constexpr std::size_t kLargestSlabFloats = 16 * kHugePageFloats;

std::shared_ptr<float[]> allocate_lines(std::size_t floats) {
  constexpr std::align_val_t kLine{kLineFloats * sizeof(float)};
  return {new (kLine) float[floats](), [](float* lines) { operator delete[](lines, kLine); }};
}

std::shared_ptr<float[]> map_pages(std::size_t floats) {
  const std::size_t bytes = floats * sizeof(float);
  void* const start =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  return {static_cast<float*>(start), [bytes](float* mapped) { munmap(mapped, bytes); }};
}

}  // namespace

std::shared_ptr<float[]> PagePool::take(std::size_t floats) {
  floats = (floats + kLineFloats - 1) / kLineFloats * kLineFloats;
  taken_ += floats;
  if (taken_ < kHugePageFloats) return allocate_lines(floats);
  if (floats > left_.size()) {
    const std::size_t size = std::max(floats, std::min(2 * taken_, kLargestSlabFloats));
    slab_ = map_pages(size);
    left_ = {slab_.get(), size};
  }
  float* const block = std::exchange(left_, left_.subspan(floats)).data();
  // Only as far as it is used, or its last page would be mostly waste. A refusal does no harm.
  madvise(slab_.get(), (left_.data() - slab_.get()) * sizeof(float), MADV_HUGEPAGE);
  return {slab_, block};
}

}  // namespace arena
