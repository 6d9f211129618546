// The part of an arena's appearance that stays the same from frame to frame.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace arena {

// In pixels; y grows downward.
struct Point {
  float x = 0;
  float y = 0;
  bool operator==(const Point&) const = default;
};

using Rgba = std::uint32_t;  // 0xRRGGBBAA

// Whether a part's colours are used as given, or multiplied by one of the ship's own two.
enum class Paint { fixed, livery, accent };

struct Stage {
  // A convex polygon around the ship's centre, shaded from top to bottom.
  struct Part {
    std::vector<Point> outline;
    Paint paint = Paint::fixed;
    Rgba top = 0;
    Rgba bottom = 0;
  };
  using Body = std::vector<Part>;  // back to front

  struct Nozzle {
    std::string name;
    Point position;
    Point direction;  // where the exhaust goes
    Rgba colour = 0;
  };

  // Consecutive ships with one kind of pilot.
  struct Squad {
    int ships = 0;
    std::string name;  // empty: each ship goes by a call sign
    std::string pilot;
  };

  std::string arena;
  std::string game;
  std::string course;
  float width = 0;
  float height = 0;
  int ticks_per_second = 0;
  float ship_size = 0;  // across
  float target_radius = 0;
  std::vector<Body> bodies;  // never empty
  std::vector<Nozzle> nozzles;
  std::vector<Squad> squads;
  std::vector<std::string> call_signs;  // never empty
  std::string score_label;
  bool accepts_targets = false;

  int ships() const;
  const Body& body(int ship) const { return bodies[ship % bodies.size()]; }
  const Squad& squad(int ship) const;
  std::string ship_name(int ship) const;
};

}  // namespace arena
