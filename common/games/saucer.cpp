#include "common/games/saucer.hpp"

#include "common/games/drawing.hpp"

namespace arena {
namespace {

// It starts with the pipes of the four nozzles.
Drawing saucer() {
  Drawing drawing;
  drawing.pair({{20, 1.5F}, {28, 0}, {28, 6}, {20, 4.5F}}, kSteel)
      .add(symmetrical({{2.8F, -21}, {1.2F, -17}, {1.2F, 0}}), kSteel)
      .add(symmetrical({{2.5F, 8}, {4.5F, 16}}), kSteel);
  return drawing;
}

// The usual dish, with a row of lamps.
Stage::Body dish() {
  return Drawing()
      .add(bowl({0, 4}, {17, 9}), kBelly)
      .add(oval({0, 3}, {25, 6.5F}), kHull)
      .add(disc({0, 5.6F}, 1.8F), kLamp)
      .pair(disc({9, 5.1F}, 1.7F), kLamp)
      .pair(disc({17.5F, 3.7F}, 1.5F), kLamp)
      .done();
}

Stage::Body martian() {
  return saucer()
      .add(dome({0, -1}, {14, 17}), kCabin)
      .add(oval({0, -6}, {8.5F, 8}), kTrim)
      .eyes({3.6F, -8}, 2.9F)
      .glaze({0, -1}, {14, 17})
      .add(dish())
      .done();
}

Stage::Body cat() {
  return saucer()
      .add(dome({0, 0}, {17, 18}), kCabin)
      .pair({{2, -10}, {8.5F, -15}, {9, -6}}, kTrim)
      .add(oval({0, -5}, {10, 7}), kTrim)
      .pair(oval({4.2F, -6.5F}, {1.4F, 2.1F}), kInk)
      .add(symmetrical({{1.3F, -4.4F}, {0, -2.9F}}), kInk)
      .glaze({0, 0}, {17, 18})
      .add(bowl({0, 2}, {21, 11}), kBelly)
      .add(symmetrical({{20, -1.5F}, {25, 3}, {22, 6}}), kHull)
      .pair(oval({6.5F, -1}, {2.8F, 2.1F}), kLamp)
      .done();
}

Stage::Body planet() {
  return saucer()
      .add(oval({0, 3}, {25.5F, 6}), kTrim)
      .add(oval({0, 2.5F}, {19, 3}), kInk)
      .add(disc({0, -2}, 15.5F), kHull)
      .add(symmetrical({{8, 5.2F}, {20, 3.6F}, {22, 5.8F}, {16, 7.8F}, {7, 9}}), kTrim)
      .add(oval({-7, -12}, {3.2F, 1.8F}), kShine)
      .eyes({5.2F, -5}, 3.7F)
      .add(bowl({0, 0}, {2.6F, 2.2F}), kInk)
      .done();
}

Stage::Body robot() {
  return saucer()
      .pair({{11, -12}, {15, -11}, {15, -6}, {11, -5}}, kTrim)
      .add(symmetrical({{9, -17}, {12, -14}, {12, 0}}), kSteel)
      .add(symmetrical({{8, -13.5F}, {9.5F, -12}, {9.5F, -6}, {8, -4.5F}}), kInk)
      .pair(oval({4.4F, -9}, {2.1F, 2.7F}), kLamp)
      .add(symmetrical({{21, 5}, {11, 13}}), kBelly)
      .add(symmetrical({{16, -2}, {25, 2}, {25, 6.5F}}), kHull)
      .add(symmetrical({{4, 1.5F}, {4, 4}}), kInk)
      .pair({{8, 1.5F}, {16, 1.5F}, {18, 4}, {8, 4}}, kLamp)
      .done();
}

Stage::Body toadstool() {
  return saucer()
      .add(oval({0, 5}, {12, 9}), kTrim)
      .pair(oval({4.6F, 6.5F}, {1.5F, 2.1F}), kInk)
      .add(bowl({0, 9}, {2, 1.8F}), kInk)
      .add(oval({0, 0.5F}, {24.5F, 2.8F}), kBelly)
      .add(dome({0, 0.5F}, {24.5F, 18}), kHull)
      .add(oval({-1, -10}, {5, 4}), kWhite)
      .add(oval({12.5F, -6}, {3.8F, 3.2F}), kWhite)
      .add(oval({-14.5F, -4.5F}, {3.3F, 2.8F}), kWhite)
      .done();
}

Stage::Body cyclops() {
  return saucer()
      .pair({{13, 0}, {23, -13}, {23, 3}}, kTrim)
      .add(symmetrical({{25, 3}, {7, 13}}), kBelly)
      .add(symmetrical({{4, -17}, {10, -12}, {26, 3}, {8, 8}}), kHull)
      .add(disc({0, -4}, 8.4F), kInk)
      .eye({0, -4}, 6.8F)
      .add(disc({-0.6F, -5}, 1.2F), kWhite)
      .pair(disc({15, 1}, 1.6F), kLamp)
      .done();
}

Stage::Body twins() {
  Drawing drawing = saucer();
  for (const float x : {-10.5F, 10.5F}) {
    drawing.add(dome({x, 0}, {9.5F, 15}), kCabin)
        .add(oval({x, -5}, {5.8F, 6.5F}), kTrim)
        .eye({x, -6.8F}, 3.2F)
        .glaze({x, 0}, {9.5F, 15});
  }
  return drawing.add(dish()).done();
}

Stage::Body frog() {
  return saucer()
      .pair(oval({13, 11.5F}, {5.5F, 2.5F}), kBelly)
      .pair(disc({10, -10}, 7), kHull)
      .add(oval({0, 1.5F}, {24, 11.5F}), kHull)
      .add(bowl({0, 4.5F}, {19, 8.5F}), kTrim)
      .add(bowl({0, 1.5F}, {9, 4.5F}), kInk)
      .pair(oval({16, 0}, {2.8F, 1.7F}), kShine)
      .eyes({10, -10.5F}, 4.7F)
      .done();
}

}  // namespace

void dress_as_saucers(Stage& stage) {
  stage.ship_size = 56;
  stage.bodies = {martian(), cat(), planet(), robot(), toadstool(), cyclops(), twins(), frog()};
  stage.nozzles = {{"left", {-28, 3}, {-1, 0}, 0xff503cff},
                   {"right", {28, 3}, {1, 0}, 0x3cdc78ff},
                   {"upper", {0, -21}, {0, -1}, 0x46aaffff},
                   {"lower", {0, 16}, {0, 1}, 0xffaa28ff}};
}

}  // namespace arena
