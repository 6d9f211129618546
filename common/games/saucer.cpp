#include "common/games/saucer.hpp"

#include <cmath>
#include <numbers>

namespace arena {
namespace {

std::vector<Point> ellipse(Point centre, Point radii) {
  constexpr int kCorners = 20;
  std::vector<Point> outline;
  for (int corner = 0; corner < kCorners; ++corner) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(corner) / kCorners;
    outline.push_back({centre.x + radii.x * std::cos(angle), centre.y + radii.y * std::sin(angle)});
  }
  return outline;
}

}  // namespace

void dress_as_saucers(Stage& stage) {
  stage.ship_size = 56;
  stage.bodies = {{{ellipse({0, -6}, {12, 10}), Paint::accent, 0xffffffff, 0x909090ff},
                   {ellipse({0, 2}, {28, 8}), Paint::livery, 0xffffffff, 0x707070ff}}};
  stage.nozzles = {{"left", {-28, 2}, {-1, 0}, 0xff503cff},
                   {"right", {28, 2}, {1, 0}, 0x3cdc78ff},
                   {"upper", {0, -16}, {0, -1}, 0x46aaffff},
                   {"lower", {0, 10}, {0, 1}, 0xffaa28ff}};
}

}  // namespace arena
