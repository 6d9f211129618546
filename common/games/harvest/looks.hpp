// How players and circles are drawn, and where each player's field lies in the arena.
#pragma once

#include "common/games/harvest/scanners.hpp"
#include "common/sim/game.hpp"

namespace arena::harvest {

inline constexpr std::array<Rgba, kColours> kTints{0xff503cff, 0x3cdc78ff};

// Fields fill a growing square, a column and then a row at a time, so none moves when others join.
class Plots {
 public:
  explicit Plots(int fields) : fields_(fields) {}

  int fields() const { return fields_; }
  Point bounds() const;
  static Point corner(int field);
  // The field that a point of the arena is in or beside, if there is one.
  std::optional<int> field_at(Point at) const;

 private:
  int fields_;
};

void dress(Stage& stage, const Plots& plots);
void add_props(int index, const Field& field, std::vector<Scene::Prop>& props);
// All 68 of the original scanners.
std::vector<Ray> scanner_rays(const Field& field);

}  // namespace arena::harvest
