// Moves numbers between NumPy's rows, one for each world, and a batch's columns. Doing it one
// number at a time would take longer than the flying does.
#pragma once

#include <array>
#include <cstring>

#include "common/core/batch.hpp"

namespace arena::python {

inline constexpr int kTile = 4;

// Copies a square of numbers: `to(i)[j] = from(j)[i]`.
template <class From, class To>
void transpose_tile(const From& from, const To& to) {
  using Four = float __attribute__((vector_size(kTile * sizeof(float))));
  const auto load = [&](int line) {
    Four four;
    std::memcpy(&four, from(line), sizeof four);
    return four;
  };
  const std::array<float*, kTile> lines{to(0), to(1), to(2), to(3)};
  const auto store = [&](int line, Four four) { std::memcpy(lines[line], &four, sizeof four); };
  const auto zip_low = [](Four a, Four b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); };
  const auto zip_high = [](Four a, Four b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); };
  const Four a = load(0), b = load(1), c = load(2), d = load(3);
  store(0, zip_low(zip_low(a, c), zip_low(b, d)));
  store(1, zip_high(zip_low(a, c), zip_low(b, d)));
  store(2, zip_low(zip_high(a, c), zip_high(b, d)));
  store(3, zip_high(zip_high(a, c), zip_high(b, d)));
}

// Covers `width` channels of each slot in `slots`, by calling `tile(slot, channel)` for whole
// squares, which may overlap, and `one(slot, channel)` for the rest.
template <class Tile, class One>
void cover(ShipSet slots, int width, const Tile& tile, const One& one) {
  constexpr ShipSet kWhole = first_slots(kTile);
  while (slots != 0) {
    const int slot = std::countr_zero(slots);
    if (width >= kTile && ((slots >> slot) & kWhole) == kWhole) {
      for (int channel = 0; channel < width; channel += kTile) {
        tile(slot, std::min(channel, width - kTile));
      }
      slots &= ~(kWhole << slot);
    } else {
      for (int channel = 0; channel < width; ++channel) one(slot, channel);
      slots &= slots - 1;
    }
  }
}

// In these two, `row(slot)` and `column(channel)` give pointers.
template <class Row, class Column>
void rows_to_columns(ShipSet slots, int width, const Row& row, const Column& column) {
  cover(
      slots, width,
      [&](int slot, int channel) {
        transpose_tile([&](int i) { return row(slot + i) + channel; },
                       [&](int i) { return column(channel + i) + slot; });
      },
      [&](int slot, int channel) { column(channel)[slot] = row(slot)[channel]; });
}

template <class Column, class Row>
void columns_to_rows(ShipSet slots, int width, const Column& column, const Row& row) {
  cover(
      slots, width,
      [&](int slot, int channel) {
        transpose_tile([&](int i) { return column(channel + i) + slot; },
                       [&](int i) { return row(slot + i) + channel; });
      },
      [&](int slot, int channel) { row(slot)[channel] = column(channel)[slot]; });
}

}  // namespace arena::python
