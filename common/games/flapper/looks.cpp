#include "common/games/flapper/looks.hpp"

#include "common/core/random.hpp"
#include "common/games/drawing.hpp"

namespace arena::flapper {
namespace {

constexpr float kSegment = 100 * kScale;
constexpr int kMarkEvery = 300;  // of height gained

// As Part::limb. Each left one follows its right one.
enum Limb { kArm = 1, kForearm = 3 };

constexpr Finish kBeak = plain(0xffd24aff, 0xf08a1cff);
constexpr Finish kCloud = plain(0xdfe8ff2c, 0xdfe8ff10);
constexpr Finish kLeaves = plain(0x3f9a6cff, 0x1f5c48ff);

Outline feather(Point root, Point tip) {
  const Point side = across(unit(tip - root)) * 5;
  const Point widest = root + (tip - root) * 0.75F;
  return {root - side * 0.6F, widest - side, tip, widest + side, root + side * 0.6F};
}

// Wings and feet, which go behind every bird.
Drawing plumage() {
  Drawing drawing;
  const auto both = [&](const Outline& right, Finish finish, int limb) {
    drawing.add(right, finish, limb).add(mirrored(right), finish, limb + 1);
  };
  for (const float x : {12.F, 20.F, 28.F, 36.F}) both(feather({x, 0}, {x + 2, 19}), kTrim, kArm);
  for (const float along : {0.F, 1.F, 2.F, 3.F, 4.F}) {
    const Point root{kSegment + 3 + 4.5F * along, -0.4F * along};
    both(feather(root, root + Point{4 + 4.4F * along, 20 - 1.1F * along * along}), kTrim, kForearm);
  }
  both(oval({1.38F * kSegment, 0}, {0.48F * kSegment, 5.5F}), kHull, kForearm);
  both(oval({0.55F * kSegment, 0}, {0.55F * kSegment, 7}), kHull, kArm);
  drawing.pair(feather({1, 12}, {9, 33}), kBelly)
      .add(feather({0, 12}, {0, 36}), kTrim)
      .pair(oval({6, 20}, {4, 2.4F}), kBeak);
  return drawing;
}

Stage::Body face(Point eye, float radius) {
  return Drawing()
      .eyes(eye, radius)
      .add(symmetrical({{2, eye.y + 2}, {4.2F, eye.y + 4.5F}, {0.2F, eye.y + 11}}), kBeak)
      .done();
}

Stage::Body robin() {
  return plumage()
      .add(feather({0, -14}, {3, -29}), kTrim)
      .add(oval({0, 0}, {17, 20}), kHull)
      .add(oval({0, 9}, {11, 10}), kTrim)
      .add(face({6, -7}, 4.8F))
      .done();
}

Stage::Body owl() {
  return plumage()
      .pair({{3, -17}, {16, -27}, {15, -8}}, kBelly)
      .add(oval({0, 0}, {18, 20}), kHull)
      .pair(disc({7.5F, -6}, 8.4F), kTrim)
      .add(face({7.5F, -6}, 6))
      .done();
}

Stage::Body parrot() {
  return plumage()
      .pair(feather({1, -18}, {11, -33}), kLamp)
      .add(feather({0, -18}, {0, -38}), kLamp)
      .add(oval({0, 5}, {14, 16}), kHull)
      .add(oval({0, 9}, {8, 10}), kWhite)
      .add(disc({0, -12}, 12.5F), kHull)
      .add(face({5.4F, -14}, 4.2F))
      .done();
}

Stage::Body scenery(float ground) {
  Drawing drawing;
  drawing.add(box({0, 0}, {kBounds.x, ground}), plain(0x18245a00, 0x4a5ca8b0))
      .add(disc({1260, 110}, 62), plain(0xfff3c418, 0xfff3c418))
      .add(disc({1260, 110}, 44), plain(0xfffbe6ff, 0xf3dfa2ff));
  Random random(3, Purpose::world);
  for (int cloud = 0; cloud < 7; ++cloud) {
    const Point base{130 + 195 * static_cast<float>(cloud), random.uniform(190, 560)};
    const float size = random.uniform(26, 44);
    drawing.add(dome(base, {1.3F * size, size}), kCloud)
        .add(dome(base - Point{1.3F * size, 0}, {size, 0.6F * size}), kCloud)
        .add(dome(base + Point{1.2F * size, 0}, {1.1F * size, 0.7F * size}), kCloud);
  }
  for (int gain = 0; stage_y(static_cast<float>(gain)) > 0; gain += kMarkEvery) {
    const float y = stage_y(static_cast<float>(gain));
    const Rgba colour = gain == 0 ? 0xffd24a70 : 0xffffff24;
    drawing.add(box({0, y - 1}, {kBounds.x, y + 1}), plain(colour, colour));
  }
  for (int tree = 0; tree < 15; ++tree) {
    const float x = 50 + 95 * static_cast<float>(tree) + random.uniform(-25, 25);
    const float size = random.uniform(12, 23);
    drawing.add(box({x - 2.5F, ground - size}, {x + 2.5F, ground}), plain(0x4a3a3cff, 0x6b4f44ff))
        .add(oval({x, ground - 1.8F * size}, {size, 1.2F * size}), kLeaves);
  }
  return drawing.add(box({0, ground}, kBounds), plain(0x4cae74ff, 0x1f5c48ff)).done();
}

}  // namespace

float lane_x(int bird) {
  constexpr float kMargin = 30;
  float x = kMargin;
  float step = kBounds.x / 2 - kMargin;
  for (int bits = bird + 1; bits != 0; bits >>= 1, step /= 2) x += (bits & 1) != 0 ? step : 0;
  return x;
}

void dress(Stage& stage, float ground_depth) {
  stage.width = kBounds.x;
  stage.height = kBounds.y;
  stage.ship_size = 80;
  stage.bodies = {robin(), owl(), parrot()};
  stage.limbs = {{0, {0, 0}, kDroopDial, 1},
                 {0, {0, 0}, kDroopDial, -1},
                 {kArm, {kSegment, 0}, kBendDial, 1},
                 {kArm + 1, {-kSegment, 0}, kBendDial, -1}};
  stage.scenery = scenery(stage_y(-ground_depth));
  stage.dials = {{}, {}, {"height gained"}};
  stage.shows_goals = false;
  stage.score_label = "height";
}

}  // namespace arena::flapper
