#include "common/games/lander/looks.hpp"
#include "tests/games/solo.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/fields.hpp"

namespace arena::test {
namespace {

// The outcome of a ship that is a moment from the ground.
arena::Outcome touch_down(float x, float speed, float angle, float fuel = 4000) {
  Cockpit cockpit("lander");
  set_fields(cockpit.game(), {{"x", {x}},
                              {"height", {0.02f}},
                              {"vx", {0}},
                              {"vy", {0.05f - speed}},
                              {"angle", {angle}},
                              {"fuel", {fuel}}});
  cockpit.hold(0, 0);
  EXPECT_TRUE(cockpit.game().over());
  return cockpit.game().outcome(0);
}

Match lander_arena(const char* course, Squad squad) {
  return Match({&find_game("lander"), course, 3, {std::move(squad)}});
}

TEST(Lander, FliesTheVectors) {
  const auto flights = read_vectors("lander_flights.jsonl");
  ASSERT_EQ(flights.size(), 5);
  for (const nlohmann::json& flight : flights) {
    Cockpit cockpit("lander", "classic");
    for (const nlohmann::json& leg : flight) {
      cockpit.hold(leg["throttle"] ? 1 : 0, leg["turn"], leg["ticks"]);
      const Fields state = get_fields(cockpit.game());
      for (const auto& [name, expected] : leg["after"].items()) {
        EXPECT_NEAR(state.at(name)[0], expected, vector_tolerance(expected)) << name;
      }
    }
  }
}

TEST(Lander, RanksSuccessesByFuelAndTheRestByVerdictThenSpeed) {
  const std::vector<arena::Outcome> best_first{touch_down(3.4f, 1.9f, 364, 4500),
                                               touch_down(0, 0.5f, 0, 4400),
                                               touch_down(0, 1, 0, 0),
                                               touch_down(3.6f, 0.5f, 0),
                                               touch_down(-9, 1.9f, 0),  // nice, but off the pad
                                               touch_down(0, 0.5f, 5.1f),
                                               touch_down(0, 2.1f, 0),
                                               touch_down(0, 4.9f, -9.9f),  // rough
                                               touch_down(0, 0.5f, 10.1f),
                                               touch_down(0, 5.1f, 0),
                                               touch_down(0, 30, 0)};
  for (std::size_t i = 0; i < best_first.size(); ++i) {
    EXPECT_EQ(best_first[i].success, i < 3) << i;
    const float next = i + 1 < best_first.size() ? best_first[i + 1].score : 0;
    EXPECT_GT(best_first[i].score, next) << i;
  }
}

TEST(Lander, AShipThatNeverLandsScoresNothingAfterAMinute) {
  Cockpit cockpit("lander");
  cockpit.hold(1, 0, 1799);
  EXPECT_FALSE(cockpit.game().over());
  cockpit.hold(1, 0);
  EXPECT_TRUE(cockpit.game().over());
  EXPECT_EQ(cockpit.game().outcome(0).score, 0);
}

TEST(Lander, AShipStopsOnASlopeAndStaysThere) {
  Cockpit cockpit("lander", "crags");
  // Halfway from a knot at 14 m to one at 20 m.
  set_fields(cockpit.game(), {{"x", {-14}}, {"height", {25}}, {"vx", {0}}, {"vy", {0}}});
  cockpit.hold(0, 0, 200);
  const Fields landed = get_fields(cockpit.game());
  EXPECT_NEAR(landed.at("height")[0], 17, 0.2);
  cockpit.hold(1, 1, 200);
  EXPECT_EQ(get_fields(cockpit.game()), landed);
}

TEST(Lander, StockPilotsLandNicely) {
  EXPECT_GE(evaluate(load_pilot("stock:eagle").pilot, "lander", 512).success_rate, 0.98);
  EXPECT_GE(evaluate(load_pilot("stock:goat").pilot, "lander", 512, "crags").success_rate, 0.98);
}

TEST(Lander, AnArenaRestartsShipsButRemembersTheirFirstEpisode) {
  Match match = lander_arena("", stock_squad(70, "eagle"));
  const Point first_start = match.scene().position(0);
  match.reset(false);
  EXPECT_NE(match.scene().position(0), first_start);
  EXPECT_EQ(match.scene().position(69), match.scene().position(0));

  Scene last;
  match.play_out(1800, [&](const Scene& scene) { last = scene; });
  ASSERT_FALSE(last.flashes.empty());
  EXPECT_EQ(last.flashes[0].text, "Nice!");
  EXPECT_EQ(last.columns[Scene::kStatus][0], Scene::kOut);
  const arena::Outcome first = match.game().outcome(0);

  match.advance(2000);
  EXPECT_TRUE(match.game().over());
  EXPECT_EQ(match.game().outcome(0).score, first.score);
  EXPECT_EQ(match.game().outcome(0).success, true);
  EXPECT_GT(match.scene().columns[Scene::kScore][0], 2.5 * first.score);
  EXPECT_NE(match.scene().position(69), match.scene().position(0));
}

TEST(Lander, ShipsFollowAPadThatIsMoved) {
  Match match = lander_arena("", stock_squad(1, "eagle"));
  const std::uint32_t target = match.place_target({lander::on_stage(-5, 30), {}, 7});
  EXPECT_REFUSED(match.move_target({target, {1, 1}, 8}), "whoever placed");
  EXPECT_REFUSED(match.move_target({target + 1, {1, 1}}), "is gone");
  EXPECT_REFUSED(match.place_target({{-1, 1}}), "outside the arena");
  match.move_target({target, lander::on_stage(12, 9), 7});
  match.play_out(1800);
  const Scene scene = match.scene();
  EXPECT_EQ(to_pixels(scene.props[0].x, scene.props[0].y), lander::on_stage(12, 0));
  EXPECT_NEAR(scene.position(0).x, lander::on_stage(12, 0).x, 35);
  EXPECT_EQ(match.game().outcome(0).success, true);
}

TEST(Lander, AmongSeveralPadsATargetChoosesTheNearest) {
  Match match = lander_arena("crags", stock_squad(2, "goat"));
  match.place_target({{0, 0}});
  match.place_target({lander::kBounds, 1});
  EXPECT_EQ(match.scene().goal(0), lander::on_stage(-24, 3));
  EXPECT_EQ(match.scene().goal(1), lander::on_stage(24, 0));
}

TEST(Lander, LearnersLearnInAnArena) {
  EXPECT_GT(score_after_learning("lander", 20'000), 3 * score_after_learning("lander", 0));
}

}  // namespace
}  // namespace arena::test
