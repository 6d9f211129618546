#include "client/viewer/model/exhaust.hpp"

#include <gtest/gtest.h>

namespace arena::viewer {
namespace {

constexpr float kShipSize = 86;
constexpr float kNoLimit = 1e9;

// Colours number the streams.
std::vector<Burn> four_burns(Dice& dice) {
  std::vector<Burn> burns;
  for (Rgba nozzle = 0; nozzle < 4; ++nozzle) {
    const Point direction = heading(kTurn * static_cast<float>(nozzle) / 4);
    burns.push_back({direction * 40, direction, dice.between(0.2F, 1), nozzle});
  }
  return burns;
}

TEST(Exhaust, EachStreamFollowsItsOwnNozzleAtAnyFrameRate) {
  constexpr int kFrames = 600;
  for (std::uint32_t seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed * 7919);
    const std::vector<Burn> burns = four_burns(dice);
    const float seconds = 1 / dice.between(15, 240);
    Exhaust exhaust(kShipSize, seed);
    exhaust.advance(1, burns, kNoLimit);
    std::vector<float> alive(burns.size());
    for (int frame = 0; frame < kFrames; ++frame) {
      exhaust.advance(seconds, burns, kNoLimit);
      for (const Exhaust::Particle& particle : exhaust.particles()) {
        const Burn& burn = burns[particle.colour];
        alive[particle.colour] += 1.F / kFrames;
        const float age_ticks = (1 - particle.opacity) / Exhaust::kFadePerTick;
        const float flown = (2 + 2 * burn.level) * (1 - std::pow(0.94F, age_ticks)) / 0.06F;
        ASSERT_LE(length(particle.position - burn.position - burn.direction * flown),
                  0.22F * flown + 0.01F);
      }
    }
    for (const Burn& burn : burns) EXPECT_NEAR(alive[burn.colour], 28.5 * burn.level, 2);
  }
}

TEST(Exhaust, OutlivesTheBurnBrieflyAndStandsStillInAPause) {
  Dice dice(1);
  const std::vector<Burn> burns = four_burns(dice);
  Exhaust exhaust(kShipSize, 1);
  exhaust.advance(0.1F, burns, kNoLimit);
  exhaust.advance(0.1F, {}, kNoLimit);
  const auto before = exhaust.particles();
  ASSERT_FALSE(before.empty());
  for (int frame = 0; frame < 100; ++frame) exhaust.advance(0, burns, kNoLimit);
  ASSERT_EQ(exhaust.particles().size(), before.size());
  EXPECT_EQ(exhaust.particles().back().position, before.back().position);
  exhaust.advance(0.1F, {}, kNoLimit);
  EXPECT_TRUE(exhaust.particles().empty());
}

TEST(Exhaust, KeepsToItsBudgetInACrowdAndAfterALongFrame) {
  const std::vector<Burn> burns(4000, {{}, {0, 1}, 1, 0});
  Exhaust exhaust(kShipSize, 1);
  for (const float seconds : {3600.F, 0.016F, 0.05F, 0.1F, 0.004F}) {
    exhaust.advance(seconds, burns, 1000);
    EXPECT_NEAR(static_cast<double>(exhaust.particles().size()), 1000, 120);
  }
}

}  // namespace
}  // namespace arena::viewer
