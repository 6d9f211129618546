// Moves numbers between NumPy's rows, one for each world, and a batch's columns. Doing it one
// number at a time would take longer than the flying does.
#pragma once

#include <array>
#include <cstring>
#include <type_traits>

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

// Copies `width` channels of each slot in `slots`, into whichever of `row(slot)` and
// `column(channel)` doesn't point to constants.
template <class Row, class Column>
void transpose(ShipSet slots, int width, const Row& row, const Column& column) {
  constexpr bool kFromRows = std::is_const_v<std::remove_pointer_t<decltype(row(0))>>;
  constexpr ShipSet kTileStarts = 0x1111'1111'1111'1111;
  const ShipSet whole = slots & (slots >> 1) & (slots >> 2) & (slots >> 3) & kTileStarts;
  const ShipSet tiles = width >= kTile ? whole : 0;
  for (int next = 0; tiles != 0 && next < width; next += kTile) {
    const int first = std::min(next, width - kTile);  // the last tile may overlap the one before
    const std::array columns{column(first), column(first + 1), column(first + 2),
                             column(first + 3)};
    for_each_slot(tiles, [&](int slot) {
      const auto in_row = [&](int i) { return row(slot + i) + first; };
      const auto in_column = [&](int i) { return columns[i] + slot; };
      if constexpr (kFromRows) {
        transpose_tile(in_row, in_column);
      } else {
        transpose_tile(in_column, in_row);
      }
    });
  }
  for_each_slot(slots & ~(tiles * first_slots(kTile)), [&](int slot) {
    for (int channel = 0; channel < width; ++channel) {
      if constexpr (kFromRows) {
        column(channel)[slot] = row(slot)[channel];
      } else {
        row(slot)[channel] = column(channel)[slot];
      }
    }
  });
}

}  // namespace arena::python
