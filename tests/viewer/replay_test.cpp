#include "client/viewer/model/replay.hpp"

#include <gtest/gtest.h>

#include "tests/support/process.hpp"
#include "tests/viewer/made_up.hpp"

namespace arena::viewer {
namespace {

class ReplayTest : public testing::Test {
 protected:
  // Returns the number of the scene on screen, with its fraction.
  float play(float seconds) {
    replay.advance(seconds, [this](const Scene& before, const Scene& after) {
      EXPECT_EQ(after.tick, before.tick + 1);
      ++steps;
    });
    return replay.feed()->timeline.moment().position(0).x;
  }
  std::string banner() const { return replay.feed()->timeline.moment().scene.banner; }

  test::TempFolder folder;
  Replay replay{folder.write("a.replay", test::recording_of(20))};
  int steps = 0;
};

TEST_F(ReplayTest, PlaysEverySceneAtAnySpeed) {
  EXPECT_NEAR(play(0.125F), 2.5, 0.01);
  replay.scale_speed(0.5);
  EXPECT_NEAR(play(1), 12.5, 0.01);
  replay.scale_speed(1000);
  EXPECT_NEAR(play(1), 12.5 + 20 * Replay::kFastest, 0.01);
  EXPECT_EQ(steps, 332);
}

TEST_F(ReplayTest, SeeksAndStepsWithinItsLength) {
  replay.seek(12);
  EXPECT_EQ(play(0), 240);
  replay.seek(3);
  EXPECT_NEAR(play(1), 80, 0.01);
  replay.step(-1);
  EXPECT_EQ(play(5), 79);
  replay.seek(-5);
  EXPECT_EQ(play(0), 0);
  replay.seek(1e12);
  EXPECT_EQ(play(0), 400);
  EXPECT_EQ(steps, 20);
}

TEST_F(ReplayTest, StopsOnTheWinnerAndStartsAgain) {
  play(19);
  EXPECT_EQ(banner(), "");
  play(5);
  EXPECT_TRUE(replay.paused());
  EXPECT_EQ(banner(), "Bo wins");
  replay.toggle_pause();
  EXPECT_NEAR(play(1), 20, 0.01);

  replay = Replay(folder.write("level.replay", test::recording_of(0, 2, 2)));
  play(1);
  EXPECT_EQ(banner(), "A draw");
}

}  // namespace
}  // namespace arena::viewer
