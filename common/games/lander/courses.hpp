// The lander's courses: their ground, pads and fuel, in metres from the middle of the field.
#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace arena::lander {

inline constexpr float kHalfField = 64;
inline constexpr float kCeiling = 64;
inline constexpr float kKnotSpacing = 4;
inline constexpr int kKnots = 33;

struct Site {
  const char* name;
  const char* summary;
  std::array<float, kKnots> ground{};  // heights from left to right, and level beyond
  std::vector<int> pad_knots{kKnots / 2};
  float pad_width = 7;
  float fuel = 5000;
  bool original_start = false;

  // A single pad stands on level ground, and can be moved.
  bool level() const { return pad_knots.size() == 1; }
};

constexpr float knot_x(int knot) {
  return static_cast<float>(knot) * kKnotSpacing - kHalfField;
}

inline const std::vector<Site>& sites() {
  static const std::vector<Site> all{
      {.name = "plain", .summary = "level ground, a pad 7 m wide and a start drawn from the seed"},
      {.name = "classic",
       .summary = "the same, always from the original start",
       .original_start = true},
      {.name = "fumes", .summary = "level ground, and 400 fuel instead of 5000", .fuel = 400},
      {.name = "hills",
       .summary = "three pads 5 m wide among hills; the seed says which one counts",
       .ground = {17, 20, 19, 14, 11, 13, 17, 16, 11, 6, 6, 6,  12, 13, 6,  0, 0,
                  0,  7,  15, 16, 11, 11, 11, 8,  4,  3, 5, 10, 16, 19, 18, 21},
       .pad_knots = {10, 16, 22},
       .pad_width = 5},
      {.name = "crags",
       .summary = "three pads 4 m wide among steep rocks, and 1500 fuel",
       .ground = {24, 28, 21, 23, 15, 12, 19, 22, 13, 3,  3, 3,  14, 20, 13, 10, 10,
                  10, 6,  15, 11, 0,  0,  0,  12, 21, 17, 9, 13, 22, 20, 27, 25},
       .pad_knots = {10, 16, 22},
       .pad_width = 4,
       .fuel = 1500}};
  return all;
}

}  // namespace arena::lander
