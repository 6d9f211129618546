// Outlines and finishes for drawing bodies, props and scenery. No rule may depend on them.
#pragma once

#include "common/sim/stage.hpp"

namespace arena {

using Outline = std::vector<Point>;

struct Finish {
  Paint paint;
  Rgba top;
  Rgba bottom;
};

inline constexpr Finish kHull{Paint::livery, 0xffffffff, 0xa4a4b8ff};
inline constexpr Finish kBelly{Paint::livery, 0x8c8ca4ff, 0x48486cff};
inline constexpr Finish kTrim{Paint::accent, 0xffffffff, 0xb8b8c8ff};
inline constexpr Finish kLamp{Paint::accent, 0xffffffff, 0xffffffff};
inline constexpr Finish kSteel{Paint::fixed, 0xd5dcf0ff, 0x66708fff};
inline constexpr Finish kCabin{Paint::fixed, 0x2f5080ff, 0x14203fff};
inline constexpr Finish kGlass{Paint::fixed, 0xcdeeff60, 0x9fd8ff08};
inline constexpr Finish kShine{Paint::fixed, 0xffffffa0, 0xffffff18};
inline constexpr Finish kWhite{Paint::fixed, 0xffffffff, 0xdfe6ffff};
inline constexpr Finish kInk{Paint::fixed, 0x141830ff, 0x141830ff};

constexpr Finish plain(Rgba top, Rgba bottom) {
  return {Paint::fixed, top, bottom};
}

// Part of an ellipse, in turns clockwise from its right end.
Outline arc(Point centre, Point radii, float from, float to);
Outline oval(Point centre, Point radii);
Outline disc(Point centre, float radius);
Outline dome(Point base, Point radii);
Outline bowl(Point rim, Point radii);
Outline box(Point top_left, Point bottom_right);
Outline strut(Point from, Point to, float thickness);
Outline mirrored(Outline outline);
// A symmetrical outline from its right side, top to bottom.
Outline symmetrical(Outline right);

// A body under construction, back to front.
class Drawing {
 public:
  Drawing& add(Outline outline, Finish finish, int limb = 0);
  Drawing& add(const Stage::Body& parts);
  Drawing& pair(const Outline& right, Finish finish);
  Drawing& eye(Point centre, float radius);
  Drawing& eyes(Point right, float radius);
  Drawing& glaze(Point base, Point radii);
  Stage::Body done() { return std::move(body_); }

 private:
  Stage::Body body_;
};

}  // namespace arena
