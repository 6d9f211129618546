#include <numbers>

#include "common/games/harvest/looks.hpp"
#include "common/train/genome.hpp"
#include "tests/games/solo.hpp"
#include "tests/support/errors.hpp"

namespace arena::test {
namespace {

using namespace harvest;

// Walks along the ray. Returns how far it gets before it is in the circle, if it ever is.
std::optional<double> walk(Point from, int ray, const Circle& circle, double slack) {
  const double angle = ray * std::numbers::pi / 16;
  const double x = -std::cos(angle);
  const double y = -std::sin(angle);
  const double radius = circle.radius + slack;
  const double centre = distance(from, circle.at);
  const double end = std::min(centre + radius, 1000 + slack);
  for (int step = std::max(static_cast<int>(4 * (centre - radius)), 0); step <= 4 * end; ++step) {
    const double dx = from.x + x * step / 4 - circle.at.x;
    const double dy = from.y + y * step / 4 - circle.at.y;
    if (dx * dx + dy * dy <= radius * radius) return step / 4.0;
  }
  return {};
}

Match arena_of(int ships, Pilot pilot) {
  return Match({&find_game("harvest"), "", 3, {fixed_squad(ships, {std::move(pilot)})}});
}

TEST(Harvest, RaysAgreeWithAWalkAlongThem) {
  int meetings = 0;
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed, Purpose::world);
    Field field{.player = {random.uniform(30, 970), random.uniform(30, 470)}};
    const auto colour = static_cast<Colour>(seed % kColours);
    Circles& circles = field.circles[colour];
    for (int count = random.below(20); count > 0; --count) {
      circles.add(
          {{random.uniform(-75, 1075), random.uniform(-75, 575)}, {}, random.uniform(25, 75)});
    }
    Columns inputs(kInputs);
    sense(field, kRaySensors | kNearSensors, inputs, 5);

    for (int ray = 0; ray < kRays; ++ray) {
      // A ray may graze a circle, so slightly smaller and larger ones bound what it should read.
      std::array<double, 2> sum{};
      std::array<double, 2> near{};
      for (int i = 0; i < circles.count; ++i) {
        for (const int larger : {0, 1}) {
          const auto reach = walk(field.player, ray, circles.get(i), larger != 0 ? 0.3 : -0.3);
          if (!reach) continue;
          sum[larger] += 1 - *reach * *reach / 1e6;
          near[larger] = std::max(near[larger], 60 / (60 + std::max(*reach - kPlayerRadius, 0.0)));
          meetings += larger;
        }
      }
      for (const auto& [first, bounds] :
           {std::pair{kFirstSumInput, sum}, {kFirstNearInput, near}}) {
        const float read = inputs[first + colour * kRays + ray][5];
        EXPECT_GE(read, bounds[0] - 1e-3) << "ray " << ray;
        EXPECT_LE(read, bounds[1] + 1e-3) << "ray " << ray;
        EXPECT_EQ(inputs[first + (1 - colour) * kRays + ray][5], 0);
      }
    }
  }
  EXPECT_GT(meetings, 500);
}

TEST(Harvest, BordersAreSensed) {
  Columns inputs(kInputs);
  sense({.player = {80, 400}}, kRaySensors | kWallSensors, inputs, 0);
  for (int input = kFirstBorderInput; const float expected : {0.92f, 0.08f, 0.2f, 0.8f}) {
    EXPECT_NEAR(inputs[input++][0], expected, 1e-6);
  }
  EXPECT_FLOAT_EQ(inputs[kFirstWallInput][0], 60.0f / (60 + 50));
  EXPECT_FLOAT_EQ(inputs[kFirstWallInput + 8][0], 60.0f / (60 + 370));
  EXPECT_NEAR(inputs[kFirstWallInput + 20][0], 60 / (30 + 100 * std::numbers::sqrt2), 1e-6);
}

TEST(Harvest, RedsLeaveAndGreensBounceBackSlower) {
  Field field{.player = {500, 250}};
  for (const Colour colour : {kRed, kGreen}) {
    field.circles[colour].add({{-30, 100}, {5, 0}, 30});
    for (int tick = 0; tick < 220; ++tick) drift(field, colour);
  }
  EXPECT_EQ(field.circles[kRed].count, 0);
  EXPECT_EQ(field.circles[kGreen].get(0).velocity, (Point{-3.5f, 0}));
}

TEST(Harvest, CirclesBounceOffTheirOwnColourOnly) {
  Field field{.player = {500, 400}};
  field.circles[kRed].add({{400, 100}, {4, 0}, 30});
  field.circles[kRed].add({{600, 100}, {-1, 0}, 50});
  field.circles[kGreen].add({{470, 100}, {}, 30});
  for (int tick = 0; tick < 40; ++tick) {
    for (const Colour colour : {kRed, kGreen}) drift(field, colour);
  }
  EXPECT_EQ(field.circles[kRed].vx[0], -1);
  EXPECT_EQ(field.circles[kRed].vx[1], 4);
  EXPECT_EQ(field.circles[kGreen].get(0).at, (Point{470, 100}));
}

TEST(Harvest, ADroppedGreenGoesToTheFieldUnderIt) {
  Match match = arena_of(7, idle_pilot(find_game("harvest")));
  const Scene before = match.scene();
  for (int ship = 0; ship < 7; ++ship) {
    for (int drop = 0; drop < ship; ++drop) match.place_target({before.position(ship)});
  }
  match.advance(1);
  EXPECT_EQ(match.scores(), (std::vector<float>{0, 1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(match.scene().flashes.size(), 6);
  EXPECT_EQ(match.game().rays(0).size(), 68);
  EXPECT_REFUSED(match.place_target({{match.stage().width - 9, match.stage().height - 9}}),
                 "no field");
  EXPECT_REFUSED(for (int drop = 0; drop < 99; ++drop) match.place_target({{99, 99}}), "limit");
}

TEST(Harvest, TheChampionNetsThirtyPercentMoreThanTheWiredPilot) {
  const double wired = evaluate(load_pilot("stock:wired").pilot, "harvest", 64).mean;
  EXPECT_GE(wired, 30);
  EXPECT_GE(evaluate(load_pilot("stock:reaper").pilot, "harvest", 64).mean, 1.3 * wired);
}

TEST(Harvest, EvolutionGoesOnFromASharedNetWithItsFewGenes) {
  const GameInfo& game = find_game("harvest");
  const Pilot reaper = load_pilot("stock:reaper").pilot;
  const Genome genome(game, game.training, reaper);
  Genes genes = genome.first_genes(Random(1, Purpose::weights));
  EXPECT_LT(genes.size(), 100);
  EXPECT_EQ(genome.express(genes), reaper);
  for (float& gene : genes) gene += 0.01f;
  EXPECT_NE(genome.express(genes), reaper);
}

TEST(Harvest, LearnersLearnInAnArena) {
  EXPECT_GT(score_after_learning("harvest", 15'000, "near"),
            score_after_learning("harvest", 0, "near") + 5);
}

}  // namespace
}  // namespace arena::test
