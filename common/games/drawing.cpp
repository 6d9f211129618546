#include "common/games/drawing.hpp"

#include <cmath>
#include <numbers>

namespace arena {

Outline arc(Point centre, Point radii, float from, float to) {
  const int steps = radii.x > 10 ? 32 : radii.x > 3 ? 18 : 10;
  Outline outline;
  for (int step = 0; step <= steps; ++step) {
    const float turns = from + (to - from) * static_cast<float>(step) / static_cast<float>(steps);
    const float angle = 2 * std::numbers::pi_v<float> * turns;
    outline.push_back({centre.x + radii.x * std::cos(angle), centre.y + radii.y * std::sin(angle)});
  }
  return outline;
}

Outline oval(Point centre, Point radii) {
  return arc(centre, radii, 0, 1);
}

Outline disc(Point centre, float radius) {
  return oval(centre, {radius, radius});
}

Outline dome(Point base, Point radii) {
  return arc(base, radii, 0.5F, 1);
}

Outline bowl(Point rim, Point radii) {
  return arc(rim, radii, 0, 0.5F);
}

Outline box(Point top_left, Point bottom_right) {
  return {top_left, {bottom_right.x, top_left.y}, bottom_right, {top_left.x, bottom_right.y}};
}

Outline strut(Point from, Point to, float thickness) {
  const Point side = across(unit(to - from)) * (thickness / 2);
  return {from - side, to - side, to + side, from + side};
}

Outline mirrored(Outline outline) {
  for (Point& point : outline) point.x = -point.x;
  return outline;
}

Outline symmetrical(Outline right) {
  const Outline left = mirrored(right);
  right.insert(right.end(), left.rbegin(), left.rend());
  return right;
}

Drawing& Drawing::add(Outline outline, Finish finish, int limb) {
  body_.push_back({std::move(outline), finish.paint, finish.top, finish.bottom, limb});
  return *this;
}

Drawing& Drawing::add(const Stage::Body& parts) {
  body_.insert(body_.end(), parts.begin(), parts.end());
  return *this;
}

Drawing& Drawing::pair(const Outline& right, Finish finish) {
  return add(right, finish).add(mirrored(right), finish);
}

Drawing& Drawing::eye(Point centre, float radius) {
  return add(disc(centre, radius), kWhite)
      .add(disc({centre.x + 0.15F * radius, centre.y + 0.1F * radius}, 0.55F * radius), kInk);
}

Drawing& Drawing::eyes(Point right, float radius) {
  return eye(right, radius).eye({-right.x, right.y}, radius);
}

Drawing& Drawing::glaze(Point base, Point radii) {
  const Point glint{base.x - 0.55F * radii.x, base.y - 0.6F * radii.y};
  return add(dome(base, radii), kGlass)
      .add(oval(glint, {0.11F * radii.x, 0.14F * radii.y}), kShine);
}

}  // namespace arena
