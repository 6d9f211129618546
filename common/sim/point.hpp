// A place in an arena, in pixels. y grows downward.
#pragma once

#include <algorithm>
#include <cmath>

namespace arena {

struct Point {
  float x = 0;
  float y = 0;
  bool operator==(const Point&) const = default;
};

inline Point operator+(Point a, Point b) {
  return {a.x + b.x, a.y + b.y};
}
inline Point operator-(Point a, Point b) {
  return {a.x - b.x, a.y - b.y};
}
inline Point operator*(Point a, float factor) {
  return {a.x * factor, a.y * factor};
}
inline Point operator/(Point a, float divisor) {
  return {a.x / divisor, a.y / divisor};
}
inline float length(Point a) {
  return std::sqrt(a.x * a.x + a.y * a.y);
}
inline Point unit(Point a) {
  return a / std::max(length(a), 1e-6f);
}
inline Point across(Point a) {
  return {-a.y, a.x};
}
inline float distance(Point a, Point b) {
  return length(a - b);
}

}  // namespace arena
