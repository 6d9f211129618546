#include <gtest/gtest.h>

#include "common/games/duel/bouts.hpp"
#include "common/stock/stock.hpp"
#include "tests/games/rivals.hpp"
#include "tests/support/fields.hpp"

namespace arena::test {
namespace {

const GameInfo& duel_info() {
  return find_game("duel");
}

Pilot aim_and_chase() {
  return load_pilot("stock:ram").pilot;
}

// Two ships that hang still, 200 apart, with their guns on each other.
class FaceOff : public testing::Test {
 protected:
  FaceOff() {
    match.set_gravity(false);
    set_fields(match,
               {{"x", {100, 300}}, {"y", {100, 100}}, {"gun", {0, 180}}, {"reload", {0, 0}}});
  }
  void hold_trigger(int ship) { match.drive(ship, {0, 0, 0, 0, 0, 1}); }

  Match match{one_world(duel_info(), {idle_pilot(duel_info()), idle_pilot(duel_info())})};
};

TEST_F(FaceOff, AShotTakesTimeAndThenOneHealth) {
  hold_trigger(0);
  match.advance(50);
  EXPECT_EQ(match.scores(), (std::vector<float>{0, 0}));
  EXPECT_EQ(match.scene().props.size(), 1);
  EXPECT_LT(sensed(match, 1, "shot_dx"), 0);
  EXPECT_FLOAT_EQ(sensed(match, 1, "shot_vx"), 1);
  EXPECT_EQ(sensed(match, 0, "shot_vx"), 0);
  match.advance(4);
  EXPECT_EQ(match.scores(), (std::vector<float>{1, 0}));
  EXPECT_EQ(sensed(match, 1, "health"), 7.0f / 8);
  const Scene scene = match.scene();
  EXPECT_TRUE(scene.props.empty());
  EXPECT_EQ(scene.flashes.size(), 1);
}

TEST_F(FaceOff, AShotThatPassesWideDoesNoHarm) {
  set_fields(match, {{"y", {100, 125}}});
  hold_trigger(0);
  match.advance(30);
  EXPECT_NEAR(sensed(match, 1, "threat_y"), -(1 - 25.0 / 40), 1e-3);
  match.advance(1000);
  EXPECT_EQ(match.scores()[0], 0);
}

TEST_F(FaceOff, EightReloadsEndItAndThenNothingMoves) {
  hold_trigger(0);
  match.play_out(duel_info().episode_ticks);
  EXPECT_NEAR(match.tick(), 7 * duel::kReloadTicks + 53, kThrusterTicksPerScene);
  EXPECT_EQ(match.scores(), (std::vector<float>{8, 0}));
  EXPECT_EQ(match.game().outcome(0).success, true);
  EXPECT_EQ(match.game().outcome(1).success, false);

  match.drive(0, {1, 0, 1, 0, 1, 1});
  Fields before = get_fields(match);
  match.advance(100);
  Fields after = get_fields(match);
  for (const char* name : {"x", "y", "gun", "reload", "health", "shot"})
    EXPECT_EQ(after[name], before[name]) << name;
}

TEST_F(FaceOff, NeitherSeatShootsFirst) {
  hold_trigger(0);
  hold_trigger(1);
  match.play_out(duel_info().episode_ticks);
  EXPECT_EQ(match.scores(), (std::vector<float>{8, 8}));
  EXPECT_EQ(match.game().outcome(0).success, false);
}

TEST_F(FaceOff, TheGunTurnsClockwise) {
  match.drive(0, {0, 0, 0, 0, 1});
  match.advance(75);
  EXPECT_NEAR(sensed(match, 0, "aim_ahead"), 0, 1e-3);
  EXPECT_EQ(sensed(match, 0, "aim_side"), -1);
}

TEST(Duel, AnArenaKeepsEachPairInItsOwnRingAndFightsOn) {
  Match match({&duel_info(), "", 3, {fixed_squad(71, {aim_and_chase()})}});
  match.advance(3000);
  const Stage stage = match.stage();
  const Scene scene = match.scene();
  std::map<std::pair<int, int>, int> rings;
  int veterans = 0;
  for (int ship = 0; ship < match.ships(); ++ship) {
    const Point at = scene.position(ship);
    ++rings[{static_cast<int>(6 * at.x / stage.width), static_cast<int>(6 * at.y / stage.height)}];
    veterans += match.scores()[ship] > duel::kHealth ? 1 : 0;
  }
  EXPECT_EQ(rings.size(), 36);
  for (const auto& [ring, ships] : rings) EXPECT_LE(ships, 2);
  EXPECT_EQ(veterans, 70);
}

TEST(Duel, TheScriptBeatsAnIdleShipAndTheChampionBeatsTheScript) {
  EXPECT_GE(share_won(duel_info(), aim_and_chase(), idle_pilot(duel_info()), 64), 0.95);
  EXPECT_GE(share_won(duel_info(), load_pilot("stock:viper").pilot, aim_and_chase(), 128), 0.8);
}

}  // namespace
}  // namespace arena::test
