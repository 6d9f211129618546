#include "client/viewer/model/helm.hpp"

#include <gtest/gtest.h>

namespace arena::viewer {
namespace {

using Levels = std::vector<float>;

const Stage kStage{.keys = {{"Left", "", 2, 1}, {"Right", "", 2, -0.25F}, {"Space", "", 0, 1}}};
constexpr float kFrameSeconds = 0.04F;

TEST(Helm, SumsTheHeldKeysAndSendsEachChange) {
  Helm helm;
  EXPECT_EQ(helm.advance(kStage, 0), (Levels{0, 0, 0}));
  EXPECT_FALSE(helm.press(kStage, "G"));
  EXPECT_EQ(helm.advance(kStage, kFrameSeconds), std::nullopt);
  EXPECT_TRUE(helm.press(kStage, "left"));
  EXPECT_TRUE(helm.press(kStage, "Right"));
  EXPECT_EQ(helm.advance(kStage, 0), (Levels{0, 0, 0.75F}));
  helm.release("Left");
  EXPECT_EQ(helm.advance(kStage, kFrameSeconds), (Levels{0, 0, -0.25F}));
}

TEST(Helm, LosesNoTapBetweenTwoSends) {
  Helm helm;
  helm.advance(kStage, 0);
  helm.press(kStage, "Space");
  helm.release("Space");
  EXPECT_EQ(helm.advance(kStage, 0.001F), std::nullopt);
  EXPECT_EQ(helm.advance(kStage, kFrameSeconds), (Levels{1, 0, 0}));
  EXPECT_EQ(helm.advance(kStage, kFrameSeconds), (Levels{0, 0, 0}));
}

TEST(Helm, SendsFromOnceToThirtyTimesASecond) {
  const auto sends_in_ten_seconds = [](bool drumming) {
    Helm helm;
    int sends = 0;
    for (int frame = 0; frame < 10'000; ++frame) {
      if (drumming) sends % 2 == 0 ? void(helm.press(kStage, "Space")) : helm.release("Space");
      sends += helm.advance(kStage, 0.001F) ? 1 : 0;
    }
    return sends;
  };
  EXPECT_NEAR(sends_in_ten_seconds(false), 20, 10);
  EXPECT_NEAR(sends_in_ten_seconds(true), 290, 10);
}

}  // namespace
}  // namespace arena::viewer
