// Arithmetic on points and rectangles, in the arena and on the screen.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "common/sim/stage.hpp"
#include "common/wire/sight.hpp"

namespace arena::viewer {

inline constexpr float kTurn = 2 * std::numbers::pi_v<float>;

inline Point heading(float angle) {
  return {std::cos(angle), std::sin(angle)};
}
inline Point mix(Point a, Point b, float share) {
  return a + (b - a) * share;
}

// A peer's number, made fit to draw.
inline float tame(double value) {
  constexpr double kLimit = 1e9;
  return std::isnan(value) ? 0 : static_cast<float>(std::clamp(value, -kLimit, kLimit));
}

// 0 at `from`, 1 at `to`, and level beyond both.
inline float ramp(float value, float from, float to) {
  return std::clamp((value - from) / (to - from), 0.F, 1.F);
}

// The share of a gap to close in `seconds`, so that easing doesn't depend on the frame rate.
inline float ease(float seconds, float half_life_seconds) {
  return 1 - std::exp2(-seconds / half_life_seconds);
}

struct Rect {
  Point low;
  Point high;

  static Rect of(Region region) { return {region.low, region.high}; }
  static Rect at(Point corner, Point size) { return {corner, corner + size}; }
  static Rect around(Point centre, Point reach) { return {centre - reach, centre + reach}; }
  // The smallest that holds them all. There must be at least one.
  static Rect enclosing(std::span<const Point> points) {
    Rect box{points.front(), points.front()};
    for (const Point point : points) box = box.joined({point, point});
    return box;
  }

  float width() const { return high.x - low.x; }
  float height() const { return high.y - low.y; }
  Point size() const { return high - low; }
  Point centre() const { return mix(low, high, 0.5F); }
  // `share` runs from 0 to 1 along each side.
  Point inside(Point share) const { return low + Point{share.x * width(), share.y * height()}; }
  Rect grown(float margin) const {
    return {low - Point{margin, margin}, high + Point{margin, margin}};
  }
  bool contains(Point p) const {
    return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y;
  }
  bool contains(Rect other) const { return contains(other.low) && contains(other.high); }
  bool overlaps(Rect other) const {
    return other.high.x >= low.x && other.low.x <= high.x && other.high.y >= low.y &&
           other.low.y <= high.y;
  }
  Rect joined(Rect other) const {
    return {{std::min(low.x, other.low.x), std::min(low.y, other.low.y)},
            {std::max(high.x, other.high.x), std::max(high.y, other.high.y)}};
  }
  Point nearest(Point p) const {
    return {std::clamp(p.x, low.x, high.x), std::clamp(p.y, low.y, high.y)};
  }
  Rect within(Rect outer) const { return {outer.nearest(low), outer.nearest(high)}; }
  // The largest scale at which `content` fits inside.
  float scale_to_fit(Point content) const {
    return std::min(width() / content.x, height() / content.y);
  }

  // Each removes a strip from one side and returns it.
  Rect cut_top(float depth) {
    low.y += depth;
    return {{low.x, low.y - depth}, {high.x, low.y}};
  }
  Rect cut_bottom(float depth) {
    high.y -= depth;
    return {{low.x, high.y}, {high.x, high.y + depth}};
  }
  Rect cut_left(float depth) {
    low.x += depth;
    return {{low.x - depth, low.y}, {low.x, high.y}};
  }
  Rect cut_right(float depth) {
    high.x -= depth;
    return {{high.x, low.y}, {high.x + depth, high.y}};
  }
};

inline Rect bounds(const Stage& stage) {
  return {{}, {stage.width, stage.height}};
}

}  // namespace arena::viewer
