// The part of an arena's appearance that stays the same from frame to frame.
#pragma once

#include "common/sim/point.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace arena {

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
    int limb = 0;  // 0: it moves with the hull; else 1 + its index in `limbs`
  };
  using Body = std::vector<Part>;  // back to front

  struct Nozzle {
    std::string name;
    Point position;
    Point direction;  // where the exhaust goes
    Rgba colour = 0;
  };

  // A number that scenes carry for every ship, such as fuel or a joint's angle.
  struct Dial {
    std::string label;  // empty: it only moves a limb, and is not read out
    std::string unit;
    float scale = 1;  // what one step of its whole number is worth
    float full = 0;   // if set, it is also drawn beside the ship, as a bar that this value fills
  };

  // Parts that turn about a pivot, clockwise by `turn` degrees for each unit of a dial. Outlines
  // and pivots are given with every limb unturned, from the ship's centre.
  struct Limb {
    int parent = 0;  // as Part::limb; always an earlier one
    Point pivot;
    int dial = 0;
    float turn = 1;
  };

  // While a key is held, it adds `level` to an action of the ship that is flown by hand.
  struct Key {
    std::string key;  // as SDL names it: "Left", "Space", "A"
    std::string meaning;
    int action = 0;
    float level = 1;
  };

  // Consecutive ships with one kind of pilot.
  struct Squad {
    int ships = 0;
    std::string name;  // empty: each ship goes by a call sign
    std::string pilot;
    std::uint32_t driver = 0;  // the session that flies it by hand, if any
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
  bool shows_goals = true;   // whether each ship's goal is a place worth marking
  Body scenery;              // walls and ground, in the arena's own coordinates
  std::vector<Body> shapes;  // of props, 100 px across
  std::vector<Dial> dials;
  std::optional<int> heading_dial;  // turns the whole ship clockwise, in degrees
  std::vector<Limb> limbs;
  std::vector<Key> keys;

  int ships() const;
  const Body& body(int ship) const { return bodies[ship % bodies.size()]; }
  const Squad& squad(int ship) const;
  std::string ship_name(int ship) const;
};

}  // namespace arena
