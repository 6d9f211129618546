#include "tests/games/solo.hpp"
#include "tests/support/fields.hpp"

namespace arena::test {
namespace {

float field(Cockpit& cockpit, const char* name) {
  return get_fields(cockpit.game()).at(name)[0];
}

TEST(Flapper, FliesTheVectors) {
  const auto strokes = read_vectors("flapper_strokes.jsonl");
  ASSERT_EQ(strokes.size(), 4);
  for (const nlohmann::json& stroke : strokes) {
    Cockpit cockpit("flapper");
    set_fields(cockpit.game(), {{"y", {stroke["start_y"].get<float>()}}});
    for (const std::array<float, 3> tick : stroke["shoulder_elbow_y"]) {
      set_fields(cockpit.game(), {{"shoulder", {tick[0]}}, {"elbow", {tick[1]}}});
      cockpit.hold(0, 0);
      ASSERT_NEAR(field(cockpit, "y"), tick[2], vector_tolerance(tick[2]));
    }
  }
}

TEST(Flapper, ADecisionHoldsForFourTicksAndJointsHaveLimits) {
  Cockpit cockpit("flapper");
  cockpit.hold(1, -0.5f);
  cockpit.hold(-1, 1, 3);
  EXPECT_EQ(field(cockpit, "shoulder"), -150 + 4 * 6);
  EXPECT_EQ(field(cockpit, "elbow"), 90 - 4 * 3);
  cockpit.hold(-1, 1, 40);
  EXPECT_EQ(field(cockpit, "shoulder"), -170);
  EXPECT_EQ(field(cockpit, "elbow"), 180);
  cockpit.hold(1, -1, 40);
  EXPECT_EQ(field(cockpit, "shoulder"), -10);
  EXPECT_EQ(field(cockpit, "elbow"), 10);
}

TEST(Flapper, ABirdThatMovesTooFastIsOutBelowOneThatFalls) {
  Cockpit cockpit("flapper");
  cockpit.hold(0, 0, 10);
  set_fields(cockpit.game(), {{"shoulder", {-80}}, {"elbow", {180}}});
  cockpit.hold(0, 0);
  EXPECT_GT(400 - field(cockpit, "y"), 40);
  EXPECT_TRUE(cockpit.game().over());
  EXPECT_LT(cockpit.game().outcome(0).score,
            evaluate(idle_pilot(find_game("flapper")), "flapper", 1).mean);
}

TEST(Flapper, TheChampionClimbsByRealStrokes) {
  Match match({&find_game("flapper"), "", 0, {stock_squad(1, "swift")}, {1}});
  int downstrokes = 0;
  for (bool raised = true; !match.game().over();) {
    match.advance(1);
    const Fields state = get_fields(match);
    ASSERT_LT(std::abs(state.at("fall")[0]), 25);
    const float shoulder = state.at("shoulder")[0];
    if (raised && shoulder > -70) ++downstrokes;
    raised = raised ? shoulder <= -70 : shoulder < -110;
  }
  EXPECT_GE(downstrokes, 7);
  EXPECT_GE(match.scores()[0], 900);
}

TEST(Flapper, AFlightIsTheSameWhicheverTickAnArenaIsResetOn) {
  Match match({&find_game("flapper"), "", 0, {stock_squad(1, "swift")}});
  match.play_out(1000);
  const float score = match.scores()[0];
  match.advance(1);
  match.reset(false);
  match.play_out(2000);
  EXPECT_EQ(match.scores()[0], score);
}

TEST(Flapper, LearnersLearnInAnArena) {
  EXPECT_LT(score_after_learning("flapper", 0), 0);
  EXPECT_GT(score_after_learning("flapper", 20'000), 150);
}

}  // namespace
}  // namespace arena::test
