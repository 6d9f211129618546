#include <gtest/gtest.h>

#include "common/games/maze/corridors.hpp"
#include "common/games/maze/layout.hpp"
#include "common/stock/stock.hpp"
#include "tests/games/rivals.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/fields.hpp"

namespace arena::test {
namespace {

using maze::Layout;
using maze::read_layout;

const GameInfo& maze_info() {
  return find_game("maze");
}

constexpr const char* kBend = "#####\n#S  #\n### #\n#E  #\n#####\n";

MatchSpec in_the_bend(const Pilot& pilot, std::vector<std::uint64_t> worlds = {}) {
  return {.game = &maze_info(),
          .squads = {fixed_squad(1, {pilot})},
          .worlds = std::move(worlds),
          .drawing = kBend};
}

bool is_wall(const Layout& layout, double x, double y) {
  return layout.solid[static_cast<int>(y / kBlockSize) * layout.columns +
                      static_cast<int>(x / kBlockSize)] != 0;
}

// The nearest entry into any solid block, each tried by itself.
double brute_force_ray(const Layout& layout, Point from, Point direction, double range) {
  for (int block = 0; block < std::ssize(layout.solid); ++block) {
    if (layout.solid[block] == 0) continue;
    double enter = 0;
    double leave = range;
    const auto clip = [&](int index, double start, double heading) {
      const double near = (index * double{kBlockSize} - start) / heading;
      const double far = ((index + 1) * double{kBlockSize} - start) / heading;
      enter = std::max(enter, std::min(near, far));
      leave = std::min(leave, std::max(near, far));
    };
    clip(block % layout.columns, from.x, direction.x);
    clip(block / layout.columns, from.y, direction.y);
    if (enter < leave) range = enter;
  }
  return range;
}

TEST(Maze, RaysAgreeWithABruteForceCheck) {
  Random random(1, Purpose::start);
  for (int seed = 0; seed < 10; ++seed) {
    const Layout layout = maze::generate_layout(seed, 5, 4);
    Walls walls{layout.columns, layout.rows, Aligned<float>(layout.solid.size())};
    std::ranges::copy(layout.solid, walls.solid.data());
    for (int ray = 0; ray < 400; ++ray) {
      const Point from{random.uniform(0, walls.bounds().x), random.uniform(0, walls.bounds().y)};
      if (is_wall(layout, from.x, from.y)) continue;
      const Point direction = ray % 2 == 0 ? maze::kRays[random.below(8)]
                                           : unit({random.uniform(-1, 1), random.uniform(-1, 1)});
      const float range = random.uniform(10, 1000);
      ASSERT_NEAR(distance_to_wall(walls, 0, from, direction, range),
                  brute_force_ray(layout, from, direction, range), 0.01);
    }
  }
}

TEST(Maze, NoShipEntersAWallAndEachSensesItsOwnMaze) {
  const auto seeds = episode_seeds(1, Purpose::evaluation, 11);
  Match match({.game = &maze_info(),
               .squads = {fixed_squad(11, {idle_pilot(maze_info())})},
               .worlds = seeds});
  std::vector<Layout> layouts;
  layouts.reserve(seeds.size());
  for (const std::uint64_t seed : seeds) layouts.push_back(maze::generate_layout(seed, 8, 5));
  Random random(1, Purpose::dice);
  for (int leg = 0; leg < 600; ++leg) {
    const float x = random.uniform(0, 1);
    const float y = random.uniform(0, 1);
    match.drive(leg % 11, {x, 1 - x, y, 1 - y});
    set_fields(match, {{"clock", std::vector<float>(11)}});
    match.advance(7);
    Fields fields = get_fields(match);
    for (int ship = 0; ship < 11; ++ship) {
      const Point at{fields["x"][ship], fields["y"][ship]};
      for (const Point corner : {Point{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        const Point hull = at + corner * (maze::kShipReach - 0.001f);
        ASSERT_FALSE(is_wall(layouts[ship], hull.x, hull.y));
      }
      if (ship != leg % 11) continue;
      const double gap =
          brute_force_ray(layouts[ship], at, {-1, 0}, maze::kRayRange) - maze::kShipReach;
      ASSERT_NEAR(sensed(match, ship, "wall_left"), 10 / (10 + gap), 1e-4);
    }
  }
}

TEST(Maze, EveryRoomOfAGeneratedMazeHasOneWayOut) {
  for (int seed = 0; seed < 50; ++seed) {
    const Layout layout = maze::generate_layout(seed, 8, 5);
    const auto open = std::ranges::count(layout.solid, 0);
    EXPECT_EQ(open, 2 * 8 * 5 - 1);
    EXPECT_EQ(std::ssize(layout.steps) - std::ranges::count(layout.steps, Layout::kCutOff), open);
    EXPECT_GE(layout.steps[layout.start], 14);
  }
}

TEST(Maze, ABumpCostsTimeAndATouchALittle) {
  Match match(in_the_bend(idle_pilot(maze_info()), {1}));
  match.set_gravity(false);
  set_fields(match, {{"x", {120}}, {"y", {104.5f}}, {"vy", {-1}}});
  match.advance(10);
  EXPECT_EQ(get_fields(match)["clock"][0], 10 + maze::kBumpTicks);
  set_fields(match, {{"clock", {0}}, {"y", {104.05f}}, {"vy", {-0.1f}}});
  match.advance(10);
  EXPECT_EQ(get_fields(match)["clock"][0], 11);
}

TEST(Maze, TheScoreIsTheWayDoneAndThenTheTimeLeft) {
  Match idle(in_the_bend(idle_pilot(maze_info()), {1}));
  set_fields(idle, {{"x", {280}}, {"y", {200}}});
  idle.set_gravity(false);
  idle.play_out(maze_info().episode_ticks);
  EXPECT_EQ(idle.scores()[0], 50);
  EXPECT_EQ(idle.game().outcome(0).success, false);

  Match flown(in_the_bend(load_pilot("stock:mole").pilot, {1}));
  flown.play_out(maze_info().episode_ticks);
  EXPECT_LT(flown.tick(), 800);
  EXPECT_EQ(flown.game().outcome(0).success, true);
  EXPECT_FLOAT_EQ(flown.scores()[0], 160 - get_fields(flown)["clock"][0] / kThrusterTicksPerSecond);
}

TEST(Maze, ASpectatorLeadsAShipToTheExit) {
  Match match(in_the_bend(load_pilot("stock:mole").pilot));
  const std::uint32_t target = match.place_target({{280, 120}});
  match.advance(800);
  EXPECT_LT(distance(match.scene().position(0), {280, 120}), 25);
  match.move_target({target, {280, 280}});
  match.advance(300);
  EXPECT_EQ(match.game().outcome(0).success, false);
  match.move_target({target, {120, 280}});
  match.advance(200);
  const Scene scene = match.scene();
  EXPECT_EQ(match.game().outcome(0).success, true);
  EXPECT_THAT(scene.caption, testing::HasSubstr("led by a spectator"));
  EXPECT_TRUE(scene.targets.empty());
  match.advance(900);
  EXPECT_GT(match.scene().columns[Scene::kScore][0], 300);  // a second run, by itself
}

TEST(Maze, StockPilotsLeaveUnseenMazes) {
  const Trial trial{&maze_info(), "", maze_info().episode_ticks,
                    episode_seeds(1, Purpose::evaluation, 64)};
  for (const StockPilot* stock : stock_for("maze")) {
    EXPECT_GE(summarise(fly_trial(trial, {&stock->file.pilot, 1}).front()).success_rate, 0.95)
        << stock->name;
  }
}

TEST(MazeDrawing, HowItWasTypedOrSavedMakesNoDifference) {
  const Layout plain = read_layout(kBend);
  EXPECT_EQ(plain.columns, 5);
  EXPECT_EQ(plain.steps[plain.start], 6);
  for (const char* variant : {"\xef\xbb\xbf#####\r\n#S  #\r\n### #\r\n#E  #\r\n#####",
                              "\n#####  \n#s..#\t\n \n###.#\n#e..#\n#####\n\n",
                              "#####\r#S  #\r### #\r#E  #\r#####\r", "S..\n##.\nE.."}) {
    const Layout layout = read_layout(variant);
    EXPECT_EQ(layout.solid, plain.solid) << variant;
    EXPECT_EQ(layout.steps, plain.steps) << variant;
    EXPECT_EQ(layout.start, plain.start) << variant;
  }
}

TEST(MazeDrawing, AFaultIsReportedWithItsPlace) {
  EXPECT_REFUSED(read_layout("####\n\n#S?E\n"), "line 3, column 3: use #");
  EXPECT_REFUSED(read_layout("\xef\xbb\xbfS E S"), "line 1, column 5: a second start");
  EXPECT_REFUSED(read_layout("S E\r\n.e"), "line 2, column 2: a second exit");
  EXPECT_REFUSED(read_layout("S#\n#E"), "line 2, column 2: no corridor");
  EXPECT_REFUSED(read_layout("SE" + std::string(300, '.')), "line 1, column 201");
  EXPECT_REFUSED(read_layout("#E#"), "no start");
  EXPECT_REFUSED(read_layout("#S#"), "no exit");
  MatchSpec chase = learners_on_classic(Learner::quick, 1, 1);
  chase.drawing = kBend;
  EXPECT_REFUSED(Match{chase}, "chase has no courses from drawings");
}

}  // namespace
}  // namespace arena::test
