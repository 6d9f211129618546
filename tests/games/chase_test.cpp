#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "common/core/limits.hpp"
#include "common/sim/thruster.hpp"
#include "common/stock/stock.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/fields.hpp"
#include "tests/support/pilots.hpp"
#include "tests/support/process.hpp"

namespace arena::test {
namespace {

using nlohmann::json;

std::vector<float> flat(const json& state, const char* first, const char* second) {
  std::vector<float> numbers;
  for (const char* matrix : {first, second}) {
    for (const json& row : state[matrix]) numbers.insert(numbers.end(), row.begin(), row.end());
  }
  return numbers;
}

void expect_close(std::span<const float> actual, std::span<const float> expected,
                  const char* what) {
  ASSERT_EQ(actual.size(), expected.size()) << what;
  for (std::size_t i = 0; i < actual.size(); ++i) {
    EXPECT_NEAR(actual[i], expected[i], 1e-4 + 1e-4 * std::abs(expected[i])) << what << " " << i;
  }
}

std::uint32_t dice_for(const json& draws) {
  const auto scaled = [](double share, int bits) {
    return static_cast<std::uint32_t>(share * (1 << bits));
  };
  std::uint32_t dice = scaled(draws["u"], kExploreBits) << (32 - kExploreBits) |
                       scaled(draws["w"], kIdleBits) << kActionBits;
  for (int bit = 0; bit < kNozzles; ++bit) dice |= draws["bits"][bit].get<std::uint32_t>() << bit;
  return dice;
}

// The steps of Match's loop, with the case's draws in place of rolled dice.
void check_tick(const json& item) {
  const GameInfo& chase = find_game("chase");
  const auto game = chase.create({"classic", 0, 1});
  const Design design = learner_design(Learner::classic, chase.channels, chase.sensors("coarse"));
  PagePool pool;
  Crew crew(design, Nets::teachable, chase.channels, 0, 1, pool);
  crew.set_learners(1);
  crew.put_net(0, flat(item["before"], "w1", "w2"), flat(item["before"], "m1", "m2"));
  const json& ship = item["before"]["ship"];
  const float ax = ship["ax"];
  const float ay = ship["ay"];
  set_fields(*game, {{"x", {ship["x"]}},
                     {"y", {ship["y"]}},
                     {"vx", {ship["vx"]}},
                     {"vy", {ship["vy"]}},
                     {"goal_x", {ship["target_x"]}},
                     {"goal_y", {ship["target_y"]}}});
  set_fields(
      crew, {{"last_change", {ship["last_change"]}},
             {"held",
              {std::max(ax, 0.0f), std::max(-ax, 0.0f), std::max(ay, 0.0f), std::max(-ay, 0.0f)}}});

  Signals signals;
  signals.fit(chase.channels);
  Crew::Desk desk;
  game->observe({0, 1}, crew.sensors(), signals);
  const auto layers = crew.activations(0, signals);
  expect_close(layers.front(), item["inputs"].get<std::vector<float>>(), "input");
  expect_close(layers.back(), item["outputs"].get<std::vector<float>>(), "output");
  signals.dice[0] = dice_for(item["draws"]);
  crew.decide(signals, desk);
  crew.act(signals);
  game->step({0, 1}, 0, signals);
  crew.learn(signals, desk);

  const json& after = item["after"];
  auto state = get_fields(*game);
  auto memory = get_fields(crew);
  const std::vector<float>& held = memory["held"];
  const json& to = after["ship"];
  expect_close(
      std::array{state["x"][0], state["y"][0], state["vx"][0], state["vy"][0],
                 held[kLeft] - held[kRight], held[kUpper] - held[kLower], memory["last_change"][0]},
      std::array<float, 7>{to["x"], to["y"], to["vx"], to["vy"], to["ax"], to["ay"],
                           to["last_change"]},
      "ship");
  expect_close(crew.pilot(0).weights, flat(after, "w1", "w2"), "weight");
  expect_close(crew.pilot(0).momentum, flat(after, "m1", "m2"), "momentum");
  EXPECT_EQ(game->outcome(0).score, item["reached"] ? 1 : 0);
  if (!item["learned"]) {
    EXPECT_EQ(crew.pilot(0).weights, flat(item["before"], "w1", "w2"));
  }
}

TEST(Chase, ClassicTicksMatchTheReference) {
  std::ifstream cases(data_file("classic_ticks.jsonl"));
  int count = 0;
  for (std::string line; std::getline(cases, line);) {
    SCOPED_TRACE(++count);
    check_tick(json::parse(line));
  }
  EXPECT_EQ(count, 23);
}

double mean_gain(Match& match) {
  const auto total = [&] {
    const std::vector<float> scores = match.scores();
    return std::accumulate(scores.begin(), scores.end(), 0.0);
  };
  const double before = total();
  match.advance(10'000);
  return (total() - before) / match.ships();
}

TEST(Chase, ClassicLearnsAsTheOriginalDid) {
  for (const int seed : {1, 99}) {
    Match match(learners_on_classic(Learner::classic, 1000, seed));
    EXPECT_NEAR(mean_gain(match), 25, 2);
    EXPECT_NEAR(mean_gain(match), 64.5, 2.5);
  }
}

TEST(Chase, QuickLearnsFastAndFliesBestFrozen) {
  Match match(learners_on_classic(Learner::quick, 1000, 2));
  EXPECT_GE(mean_gain(match), 78);
  EXPECT_GE(mean_gain(match), 105);
  match.set_learning(false);
  const Pilot frozen = match.pilot(500);
  EXPECT_GE(mean_gain(match), 114);
  EXPECT_EQ(match.pilot(500), frozen);

  const Pilot neighbour = match.pilot(501);
  match.set_learning(true, 500);
  match.advance(1000);
  EXPECT_NE(match.pilot(500), frozen);
  EXPECT_EQ(match.pilot(501), neighbour);
}

// A frozen learner remembers outputs, more than it has room for, and a fixed pilot works each out.
TEST(Chase, RememberedOutputsAreThoseOfTheNet) {
  constexpr int kShips = 64;
  MatchSpec spec = learners_on_classic(Learner::quick, kShips, 5);
  Match school(spec);
  school.advance(5000);
  std::vector<Pilot> pilots(kShips);
  for (int ship = 0; ship < kShips; ++ship) pilots[ship] = school.pilot(ship);
  spec.squads = {fixed_squad(kShips, pilots)};
  Match working(spec);
  spec.squads.front().teachable = true;
  Match remembering(spec);
  for (Match* match : {&working, &remembering}) match->advance(20'000);
  EXPECT_EQ(remembering.scene().columns, working.scene().columns);
}

// Only a squad this large has its nets in huge pages.
TEST(Chase, ALargeSquadLearnsAsManySmallOnesDo) {
  MatchSpec spec = learners_on_classic(Learner::quick, 2000, 6);
  Match large(spec);
  spec.squads.front().ships = 50;
  spec.squads = std::vector(40, spec.squads.front());
  Match small(spec);
  for (Match* match : {&large, &small}) match->advance(100);
  EXPECT_EQ(large.hash(), small.hash());
}

TEST(Chase, ModularShipsFlyAsWellAssembledAsWhole) {
  constexpr int kShips = 200;
  Match school(learners_on_classic(Learner::modular, kShips, 3));
  school.advance(20'000);
  school.set_learning(false);
  EXPECT_GE(mean_gain(school), 110);

  std::vector<Pilot> assembled;
  for (int first = 0; first + kNozzles <= kShips; ++first) {
    assembled.push_back(
        assemble_modules(std::array{school.pilot(first), school.pilot(first + 1),
                                    school.pilot(first + 2), school.pilot(first + 3)}));
    check_pilot(assembled.back());
  }
  Match match({&find_game("chase"), "classic", 4, {fixed_squad(kShips, assembled)}});
  EXPECT_GE(mean_gain(match), 110);
}

class Targets : public testing::Test {
 protected:
  // Runs until no spectator's target is left, and returns the arrivals.
  std::vector<Scene::Arrival> finish() {
    std::vector<Scene::Arrival> arrivals;
    for (Scene scene = match.scene(); !scene.targets.empty();) {
      match.advance_scene();
      scene = match.scene();
      arrivals.insert(arrivals.end(), scene.arrivals.begin(), scene.arrivals.end());
    }
    return arrivals;
  }

  Match match{
      {&find_game("chase"), "classic", 1, {fixed_squad(70, {load_pilot("stock:ace").pilot})}}};
};

TEST_F(Targets, ARaceHasOneWinnerAndTheOthersGoBackToTheirOwn) {
  const std::uint32_t id = match.place_target({{300, 300}});
  EXPECT_EQ(match.scene().targets.at(0).ships, 70);
  const auto arrivals = finish();
  ASSERT_EQ(arrivals.size(), 1);
  EXPECT_EQ(arrivals[0].target, id);
  EXPECT_EQ(arrivals[0].rivals, 69);
  const std::vector<float> scores = match.scores();
  EXPECT_EQ(std::accumulate(scores.begin(), scores.end(), 0.0), 1);
  EXPECT_EQ(scores[arrivals[0].ship], 1);
  EXPECT_EQ(match.scene().goal(69), (Point{200, 200}));
}

TEST_F(Targets, OneForASingleShipCanBeMovedByItsOwnerAlone) {
  const std::uint32_t id = match.place_target({{300, 300}, 66, 5});
  EXPECT_REFUSED(match.move_target({id, {1, 1}, 6}), "whoever placed");
  match.move_target({id, {350, 120}, 5});
  EXPECT_EQ(match.scene().goal(66), (Point{350, 120}));
  EXPECT_EQ(match.scene().goal(65), (Point{200, 200}));
  EXPECT_EQ(finish().at(0).ship, 66);
  EXPECT_REFUSED(match.move_target({id, {1, 1}}), "is gone");
}

TEST_F(Targets, BadOnesAreRefusedAndASpectatorsOldestGivesWay) {
  EXPECT_REFUSED(match.place_target({{900, 10}}), "outside the arena");
  EXPECT_REFUSED(match.place_target({{NAN, 10}}), "outside the arena");
  EXPECT_REFUSED(match.place_target({{10, 10}, 70}), "no ship 70");
  for (int ship = 0; ship < 20; ++ship) match.place_target({{700, 500}, ship});
  EXPECT_EQ(match.scene().targets.size(), limits::kTargetsPerSpectator);
  EXPECT_EQ(match.scene().goal(0), (Point{200, 200}));
}

TEST(Chase, WithoutGravityAnIdleShipFloatsAndWithItRestsOnTheFloor) {
  const GameInfo& chase = find_game("chase");
  Match match({&chase, "classic", 1, {fixed_squad(1, {idle_pilot(chase)})}});
  match.set_gravity(false);
  match.advance(1000);
  EXPECT_EQ(match.scene().position(0), (Point{100, 100}));
  match.set_gravity(true);
  match.advance(1000);
  EXPECT_EQ(match.scene().position(0), (Point{100, 550}));
}

TEST(Chase, AnArenaThatIsAYearOldLearnsAsANewOneDoes) {
  MatchSpec spec = learners_on_classic(Learner::quick, 256, 5);
  spec.first_tick = Tick{365} * 24 * 3600 * kThrusterTicksPerSecond;
  Match match(spec);
  EXPECT_GE(mean_gain(match), 76);
  EXPECT_EQ(match.scene().tick, spec.first_tick + 10'000);
}

}  // namespace
}  // namespace arena::test
