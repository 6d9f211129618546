// The unit of work, a batch of ships, and the aligned storage that kernels read.
#pragma once

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <new>
#include <span>
#include <utility>

namespace arena {

// A batch's nets stay in a core's own cache from tick to tick, and its sets fit in one word.
inline constexpr int kBatchShips = 64;
// Kernels handle this many floats at a time, in one vector or several.
inline constexpr int kGroup = 8;

constexpr int round_up(int count, int multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

// Bit i stands for the ship in slot i.
using ShipSet = std::uint64_t;

constexpr ShipSet first_slots(int count) {
  return count >= kBatchShips ? ~ShipSet{0} : (ShipSet{1} << count) - 1;
}

template <class Visit>
void for_each_slot(ShipSet ships, const Visit& visit) {
  for (; ships != 0; ships &= ships - 1) visit(std::countr_zero(ships));
}

// Consecutive ships. `first` is a multiple of kBatchShips.
struct Batch {
  int first = 0;
  int ships = 0;
};

// Zero-filled numbers on a cache line boundary.
template <class Number>
class Aligned {
 public:
  Aligned() = default;
  explicit Aligned(std::size_t size) { grow(size); }

  // Keeps what it holds.
  void grow(std::size_t size) {
    if (size <= size_) return;
    auto larger = hwy::AllocateAligned<Number>(size);
    if (!larger) throw std::bad_alloc();
    std::fill(std::copy_n(data(), size_, larger.get()), larger.get() + size, Number{});
    numbers_ = std::move(larger);
    size_ = size;
  }
  // Makes room for one value per ship, up to the end of the last batch.
  void grow_to_ships(int ships) { grow(round_up(ships, kBatchShips)); }

  Number* data() const { return numbers_.get(); }
  Number* at(std::size_t index) const { return data() + index; }
  Number& operator[](std::size_t index) const { return numbers_[index]; }
  std::span<Number> first(std::size_t count) const { return {data(), count}; }
  std::span<Number> all() const { return first(size_); }

 private:
  hwy::AlignedFreeUniquePtr<Number[]> numbers_;
  std::size_t size_ = 0;
};

// Columns of one float for each slot of a batch. A vector may be loaded from any slot.
class Columns {
 public:
  Columns() = default;
  explicit Columns(std::size_t columns) { grow(columns); }

  void grow(std::size_t columns) { floats_.grow(columns * kBatchShips + kGroup); }
  void clear(std::size_t columns) { std::fill_n(floats_.data(), columns * kBatchShips, 0.0f); }
  float* operator[](std::size_t column) { return floats_.at(column * kBatchShips); }
  const float* operator[](std::size_t column) const { return floats_.at(column * kBatchShips); }

 private:
  Aligned<float> floats_;
};

}  // namespace arena
