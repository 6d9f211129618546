#include <gtest/gtest.h>

#include <numeric>

#include "common/games/race/field.hpp"
#include "common/sim/grid.hpp"
#include "common/stock/stock.hpp"
#include "tests/games/rivals.hpp"
#include "tests/support/fields.hpp"

namespace arena::test {
namespace {

const GameInfo& race_info() {
  return find_game("race");
}

// Two idle ships with no gravity. There is a target at (300, 200) and a well at (300, 400).
class Pair : public testing::Test {
 protected:
  Pair() {
    match.set_gravity(false);
    set_fields(match,
               {{"place_x", {300, 5000, 300, 650, 650}}, {"place_y", {400, 5000, 200, 50, 400}}});
  }
  // Takes a round, in which the ships find their targets.
  void put(std::vector<float> x, std::vector<float> y) {
    set_fields(match, {{"x", {100, 100}}, {"y", {100, 300}}});
    match.advance(4);
    set_fields(match, {{"x", std::move(x)}, {"y", std::move(y)}, {"vx", {0, 0}}, {"vy", {0, 0}}});
  }

  Match match{one_world(race_info(), {idle_pilot(race_info()), idle_pilot(race_info())})};
};

TEST_F(Pair, OnlyTheFirstToArriveScores) {
  put({284, 314.5f}, {200, 200});
  set_fields(match, {{"vx", {1, -0.6f}}});
  match.advance(4);
  EXPECT_EQ(match.scores(), (std::vector<float>{0, 1}));
  EXPECT_EQ(match.game().outcome(1).success, true);
  EXPECT_EQ(match.game().outcome(0).success, false);
}

TEST_F(Pair, ATakenTargetMovesAwayAndRipens) {
  put({300, 100}, {200, 100});
  match.advance(4);
  Fields fields = get_fields(match);
  const Point moved{fields["place_x"][2], fields["place_y"][2]};
  EXPECT_GE(distance(moved, {300, 200}), 220);
  EXPECT_GT(sensed(match, 0, "third_wait"), 0.9);
  set_fields(match, {{"x", {300, moved.x}}, {"y", {200, moved.y}}});
  match.advance(100);
  EXPECT_EQ(match.scores(), (std::vector<float>{1, 0}));
  match.advance(24);
  EXPECT_EQ(match.scores(), (std::vector<float>{1, 1}));
}

TEST_F(Pair, ShipsBounceOffEachOther) {
  put({100, 150}, {100, 100});
  set_fields(match, {{"vx", {1, 0}}});
  match.advance(20);
  Fields fields = get_fields(match);
  EXPECT_NEAR(fields["vx"][0], 0, 1e-5);
  EXPECT_NEAR(fields["vx"][1], std::pow(0.99, 20), 1e-4);
}

TEST_F(Pair, ShipsAtTheSamePlacePart) {
  put({100, 100}, {100, 100});
  match.advance(4);
  const Scene scene = match.scene();
  EXPECT_GT(distance(scene.position(0), scene.position(1)), 40);
}

TEST_F(Pair, AWellPullsButNeverTraps) {
  match.set_gravity(true);
  put({350, 100}, {400, 100});
  match.advance(4);
  EXPECT_NEAR(sensed(match, 0, "pull_x"), -0.6, 0.02);
  match.drive(0, {1, 0, 0, 0.1f});
  match.advance(200);
  EXPECT_GT(match.scene().position(0).x, 500);
}

TEST_F(Pair, FieldTellsWhoLeadsAndWhatIsOpen) {
  put({400, 300}, {200, 120});
  match.advance(4);
  EXPECT_FLOAT_EQ(sensed(match, 0, "target_dx"), -1);
  EXPECT_FLOAT_EQ(sensed(match, 0, "first_lead"), -0.5);
  EXPECT_FLOAT_EQ(sensed(match, 1, "first_lead"), 0.5);
  EXPECT_GT(sensed(match, 0, "open_dx"), 0);
  EXPECT_LT(sensed(match, 0, "rival_dy"), 0);
  EXPECT_EQ(sensed(match, 0, "other_dx"), 0);
}

TEST(Race, APilotAgainstItselfWinsAsOftenAsItLoses) {
  const Pilot fox = load_pilot("stock:fox").pilot;
  const Trial trial{&race_info(),
                    "",
                    race_info().episode_ticks,
                    episode_seeds(1, Purpose::evaluation, 32),
                    {fox}};
  const std::vector<Outcome> outcomes = fly_trial(trial, {&fox, 1}).front();
  for (std::size_t seat = 0; seat < outcomes.size(); seat += 2) {
    EXPECT_EQ(outcomes[seat].success, outcomes[seat].score > outcomes[seat + 1].score);
    EXPECT_EQ(outcomes[seat + 1].success, outcomes[seat + 1].score > outcomes[seat].score);
  }
}

TEST(Race, FieldSensorsBeatTheBestChasePilot) {
  EXPECT_GE(
      share_won(race_info(), load_pilot("stock:fox").pilot, load_pilot("stock:ace").pilot, 256),
      0.6);
}

TEST(Race, ALargeArenaKeepsItsShipsApartAndScoring) {
  Match match({&race_info(), "", 1, {fixed_squad(300, {load_pilot("stock:ace").pilot})}});
  match.advance(1600);
  const std::vector<float> scores = match.scores();
  EXPECT_GT(std::accumulate(scores.begin(), scores.end(), 0.0), 300);
  const Scene scene = match.scene();
  for (int ship = 0; ship < scene.ships(); ++ship) {
    for (int other = 0; other < ship; ++other) {
      ASSERT_GT(distance(scene.position(ship), scene.position(other)), kBumpDistance / 2);
    }
  }
}

TEST(Race, AShipFliesToASpectatorsTarget) {
  Match match({&race_info(), "", 1, {fixed_squad(1, {load_pilot("stock:hound").pilot})}});
  match.place_target({{20, 20}});
  match.advance(1200);
  const Scene scene = match.scene();
  EXPECT_EQ(scene.arrivals.size(), 1);
  EXPECT_NE(scene.goal(0), (Point{20, 20}));
}

TEST(Grid, FindsWhatSortingEveryPointFinds) {
  constexpr Point kBounds{1000, 600};
  Random random(1, Purpose::world);
  // On a lattice, so that many are equally far. Half crowd along a wall, and some lie outside.
  const auto scatter = [&](int count) {
    std::pair<std::vector<float>, std::vector<float>> points;
    for (int i = 0; i < count; ++i) {
      points.first.push_back(static_cast<float>(10 * random.below(110) - 50));
      points.second.push_back(static_cast<float>(10 * random.below(i % 2 == 0 ? 60 : 3)));
    }
    return points;
  };
  for (const auto& [count, themselves] :
       {std::pair{1, true}, {2, false}, {7, true}, {500, false}, {300, true}}) {
    const auto points = scatter(count);
    const auto& [x, y] = points;
    const auto [asker_x, asker_y] = themselves ? points : scatter(100);
    const Grid grid(kBounds, x, y);
    const Grid others(kBounds, asker_x, asker_y);
    std::array<Aligned<std::int32_t>, 4> found;
    for (auto& column : found) column.grow(asker_x.size());
    grid.find_nearest(themselves ? grid : others, found);
    for (int asker = 0; asker < std::ssize(asker_x); ++asker) {
      std::vector<std::pair<float, int>> expected;
      for (int i = 0; i < count; ++i) {
        if (themselves && i == asker) continue;
        expected.emplace_back(distance({asker_x[asker], asker_y[asker]}, {x[i], y[i]}), i);
      }
      std::ranges::sort(expected);
      expected.resize(found.size(), {0, asker});
      for (std::size_t k = 0; k < found.size(); ++k) ASSERT_EQ(found[k][asker], expected[k].second);
    }
  }
}

}  // namespace
}  // namespace arena::test
