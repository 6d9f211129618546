#include "client/viewer/model/moment.hpp"

#include <gtest/gtest.h>

#include "client/viewer/model/pose.hpp"
#include "tests/viewer/made_up.hpp"

namespace arena::viewer {
namespace {

using test::scene_with_ships_at;

TEST(Moment, AShipThatRestartsDoesNotGlide) {
  Sight before = scene_with_ships_at({{0, 0}, {0, 0}, {0, 0}});
  Sight after = scene_with_ships_at({{20, 0}, {900, 0}, {20, 0}});
  before.columns[Scene::kStatus][2] = Scene::kOut;
  const Moment moment{before, after, 0.5F};
  EXPECT_EQ(moment.position(0).x, 10);
  EXPECT_EQ(moment.position(1).x, 0);
  EXPECT_EQ(moment.position(2).x, 0);

  after.speed = 16;  // at which 900 px is an ordinary step
  EXPECT_EQ(moment.position(1).x, 450);
}

TEST(Moment, InAPartOfAnArenaShipsGoByIdAndOneThatLeavesStaysPut) {
  Sight before = scene_with_ships_at({{0, 0}, {100, 0}});
  Sight after = scene_with_ships_at({{120, 0}, {10, 0}});
  before.part = {.ships = 99, .ids = {7, 40}};
  after.part = {.ships = 99, .ids = {40, 41}};
  const Moment moment{before, after, 0.5F};
  EXPECT_EQ(moment.position(40).x, 110);
  EXPECT_EQ(moment.position(7).x, 0);
  EXPECT_FALSE(moment.has(41));
}

TEST(Moment, PropsGlideByIdWhateverTheirOrder) {
  const auto prop = [](std::uint32_t id, float x) {
    return Scene::Prop{.id = id, .x = to_units(x), .size = 80};
  };
  const Sight before{{.props = {prop(1, 0), prop(2, 40), prop(3, 60), prop(4, 80), prop(5, 9000)}}};
  const Sight after{{.props = {prop(9, 30), prop(4, 900), prop(2, 50), prop(1, 20)}}};
  std::vector<float> seen;
  for (const Moment::Prop& each : Moment{before, after, 0.5F}.props({{0, 0}, {1000, 1000}}))
    seen.push_back(each.position.x);
  EXPECT_EQ(seen, (std::vector<float>{10, 45, 60, 80}));
}

TEST(Pose, AHullTurnsTheShortWayRound) {
  const Stage stage{.dials = {{.scale = 0.5F}}, .heading_dial = 0};
  Sight before = scene_with_ships_at({{0, 0}});
  Sight after = before;
  before.dials = {{2 * 170}};
  after.dials = {{2 * -170}};
  EXPECT_LT(distance(hull_pose(stage, {before, after, 0.5F}, 0).turn({1, 0}), {-1, 0}), 1e-4);
}

TEST(Pose, ALimbTurnsAboutItsPivotAndGoesWithItsParent) {
  const Stage stage{.dials = {{}, {}},
                    .heading_dial = 0,
                    .limbs = {{.pivot = {10, 0}, .dial = 1, .turn = 2},
                              {.parent = 1, .pivot = {30, 0}, .dial = 1, .turn = -2}}};
  Sight scene = scene_with_ships_at({{100, 100}});
  scene.dials = {{90}, {45}};
  std::vector<Pose> poses;
  pose_limbs(stage, {scene, scene}, 0, poses);
  // An arm that lay along x now goes 10 down, 20 left and 5 down.
  EXPECT_LT(distance(poses.at(1).place({30, 0}), {80, 110}), 1e-3);
  EXPECT_LT(distance(poses.at(2).place({35, 0}), {80, 115}), 1e-3);
}

}  // namespace
}  // namespace arena::viewer
