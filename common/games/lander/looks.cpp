#include "common/games/lander/looks.hpp"

#include "common/core/random.hpp"
#include "common/games/drawing.hpp"

namespace arena::lander {
namespace {

constexpr Finish kFoil = plain(0xffd873ff, 0xb9772aff);
constexpr Finish kRock = plain(0x555a80ff, 0x555a80ff);
constexpr Finish kDust = plain(0xb9bfe0ff, 0x8d93bbff);
constexpr Finish kCrater = plain(0x3b3f62ff, 0x6a7099ff);
constexpr Finish kRidge = plain(0x2b3058ff, 0x1d2142ff);
constexpr Finish kBeacon = plain(0xb9ffd0ff, 0x3cdc78ff);

Drawing undercarriage() {
  Drawing drawing;
  drawing.pair(strut({10, 6}, {20, kLegPixels - 1}, 2.4F), kSteel)
      .pair(strut({6, 13}, {16, 16}, 1.4F), kSteel)
      .pair(dome({20, kLegPixels}, {5, 2.6F}), kSteel)
      .pair(box({10, -10}, {19, -7}), kSteel)
      .add(symmetrical({{3, 12}, {6.5F, 19}}), kSteel)
      .add(symmetrical({{12, 3}, {14, 6}, {14, 11}, {11, 14}}), kFoil);
  return drawing;
}

Stage::Body bug() {
  return undercarriage()
      .add(strut({5, -18}, {9, -25}, 1.2F), kSteel)
      .add(disc({9, -25}, 2.2F), kLamp)
      .add(symmetrical({{8, -20}, {16, -12}, {16, -2}, {11, 5}}), kHull)
      .add(box({-11, 2}, {11, 5}), kTrim)
      .eyes({6, -9}, 4.8F)
      .done();
}

Stage::Body rocket() {
  return undercarriage()
      .pair({{10, -6}, {19, 5}, {19, 9}, {10, 5}}, kTrim)
      .add(symmetrical({{0.5F, -28}, {8, -20}, {12.5F, -9}, {12, 5}}), kHull)
      .add(symmetrical({{0.5F, -28}, {8, -20}, {8.8F, -18}}), kTrim)
      .add(disc({0, -7}, 8), kSteel)
      .eye({0, -7}, 6.2F)
      .done();
}

Stage::Body bubble() {
  return undercarriage()
      .add(dome({0, -2}, {15, 21}), kCabin)
      .add(oval({0, -8}, {9, 9}), kTrim)
      .eyes({3.8F, -10}, 3.1F)
      .glaze({0, -2}, {15, 21})
      .add(symmetrical({{17, -3}, {17, 1}, {12, 6}}), kHull)
      .done();
}

Stage::Body owl() {
  return undercarriage()
      .pair({{5, -18}, {14, -25}, {14, -12}}, kBelly)
      .add(oval({0, -7}, {16, 14}), kHull)
      .pair(disc({6.5F, -9}, 6.6F), kTrim)
      .eyes({6.5F, -9}, 4.8F)
      .add(symmetrical({{2.6F, -4}, {0.2F, 2}}), kFoil)
      .done();
}

// Its deck is level with the centre, and as wide as the shape.
Stage::Body pad() {
  Drawing drawing;
  drawing.add(box({-50, -40}, {50, 0}), plain(0x3cdc7800, 0x3cdc7848))
      .add(symmetrical({{50, 0}, {50, 7}, {43, 15}}), plain(0x30354fff, 0x1c2036ff))
      .add(box({-50, 0}, {50, 3}), kWhite);
  for (const float x : {4.F, 20.F, 36.F}) {
    drawing.pair({{x, 4}, {x + 8, 4}, {x + 5, 11}, {x - 3, 11}}, kFoil);
  }
  return drawing.pair(box({47, -9}, {49, 0}), kSteel).pair(disc({48, -11}, 3.5F), kBeacon).done();
}

Stage::Body scenery(const Site& site) {
  Drawing drawing;
  const Point planet{1080, 130};
  drawing.add(disc(planet, 52), plain(0x6fb6ff22, 0x6fb6ff0c))
      .add(disc(planet, 44), plain(0x5aa2f0ff, 0x1d3f8cff))
      .add(oval(planet + Point{-13, -14}, {17, 11}), plain(0x7ad69aff, 0x4aa87cff))
      .add(oval(planet + Point{15, 12}, {11, 16}), plain(0x52b084ff, 0x2f7a6cff));
  Random random(1, Purpose::world);
  for (float x = 110; x < kBounds.x; x += 132) {
    const float foot = on_stage(0, 0).y;
    drawing.add({{std::max(x - 170, 0.F), foot},
                 {x + random.uniform(-30, 30), foot - random.uniform(50, 150)},
                 {std::min(x + 170, kBounds.x), foot}},
                kRidge);
  }
  const auto surface = [&](int knot) { return on_stage(knot_x(knot), site.ground[knot]); };
  // Each slab reaches a little under the next, so that no seam shows.
  for (int knot = 0; knot + 1 < kKnots; ++knot) {
    const Point left = surface(knot);
    const Point right = surface(knot + 1) + Point{knot + 2 < kKnots ? 1.F : 0.F, 0};
    drawing.add({left, right, {right.x, kBounds.y}, {left.x, kBounds.y}}, kRock)
        .add({left, right, right + Point{0, 5}, left + Point{0, 5}}, kDust);
  }
  for (int knot = 1; knot + 1 < kKnots; knot += 2) {
    const float top = std::max({surface(knot - 1).y, surface(knot).y, surface(knot + 1).y});
    const float radius = random.uniform(8, 22);
    const Point centre{surface(knot).x, random.uniform(top + 28, kBounds.y - 12)};
    drawing.add(oval(centre, {radius, radius / 3}), kCrater);
  }
  return drawing.done();
}

}  // namespace

void dress(Stage& stage, const Site& site) {
  stage.width = kBounds.x;
  stage.height = kBounds.y;
  stage.ship_size = 52;
  stage.target_radius = 12;
  stage.bodies = {bug(), rocket(), bubble(), owl()};
  stage.nozzles = {{"throttle", {0, 19}, {0, 1}, 0xffaa28ff},
                   {"left jet", {-19, -8.5F}, {-1, 0}, 0x9fd8ffff},
                   {"right jet", {19, -8.5F}, {1, 0}, 0x9fd8ffff}};
  stage.scenery = scenery(site);
  stage.shapes = {pad()};
  stage.dials = {{"", "°", kDialStep},
                 {"fuel", "", 1, site.fuel},
                 {"speed", "m/s", kDialStep},
                 {"angle", "°", kDialStep}};
  stage.heading_dial = kHeadingDial;
  stage.shows_goals = !site.level();
  stage.score_label = "points";
}

}  // namespace arena::lander
