// One player's field of circles: how they move, bounce and touch. Fields hold different
// numbers of circles, so kernels are vectorised across circles rather than across ships.
#pragma once

#include <array>

#include "common/core/batch.hpp"
#include "common/sim/point.hpp"

namespace arena::harvest {

inline constexpr Point kFieldSize{1000, 500};
inline constexpr float kPlayerRadius = 30;
inline constexpr float kTopSpeed = 5;
inline constexpr int kMostCircles = 64;  // of one colour; a set of them fits in a ShipSet

enum Colour { kRed, kGreen, kColours };

// The nearest point that is at least `margin` from every border.
inline Point within_field(Point at, float margin) {
  return {std::clamp(at.x, margin, kFieldSize.x - margin),
          std::clamp(at.y, margin, kFieldSize.y - margin)};
}

struct Circle {
  Point at;
  Point velocity;
  float radius = 0;
  std::uint32_t id = 0;
};

// All those of one colour. Past `count`, every column is 0.
struct Circles {
  template <class Number>
  using Column = std::array<Number, kMostCircles>;

  Circle get(int i) const { return {{x[i], y[i]}, {vx[i], vy[i]}, radius[i], id[i]}; }
  void set(int i, const Circle& circle);
  bool full() const { return count == kMostCircles; }
  void add(const Circle& circle) { set(count++, circle); }
  void remove(ShipSet gone);

  Column<float> x{}, y{}, vx{}, vy{}, radius{};
  Column<std::uint32_t> id{};
  std::int32_t count = 0;
};

struct Field {
  std::uint64_t seed = 0;
  Point player;
  std::array<Circles, kColours> circles;
  std::array<std::int32_t, kColours> caught{};
  std::uint32_t circles_made = 0;
  std::uint32_t padding = 0;  // so that every byte is hashed with a known value
};

// From the player's rim to the nearest circle's, were the player at `at`; at most the field's
// width.
float nearest_gap(const Circles& circles, Point at);
// Moves and bounces the circles of one colour, removes reds that have left, and returns those that
// then touch the player.
ShipSet drift(Field& field, Colour colour);

}  // namespace arena::harvest
