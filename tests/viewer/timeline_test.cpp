#include "client/viewer/model/timeline.hpp"

#include <gtest/gtest.h>

#include "client/viewer/model/dice.hpp"

namespace arena::viewer {
namespace {

constexpr int kSceneMs = 1000 / kScenesPerSecond;
constexpr std::int64_t kYearMs = 365LL * 24 * 3600 * 1000;

// One ship that flies a pixel a millisecond, so that its position tells the time on screen.
Sight scene_at(int number, std::int64_t start_ms = 0) {
  Sight scene{{.tick = number, .time_ms = start_ms + number * kSceneMs}};
  for (auto& column : scene.columns) column = {0};
  scene.columns[Scene::kX] = {number * kSceneMs * static_cast<int>(kUnitsPerPixel)};
  return scene;
}

struct Playback {
  // Scenes arrive late by up to `jitter_ms`, from a server whose clock runs at `rate`.
  void deliver() {
    while (due_ms <= now_ms) {
      timeline.add(scene_at(++sent, start_ms));
      due_ms = (sent + 1) * kSceneMs / rate + dice.between(0, jitter_ms);
      if (loss > 0 && dice.between(0, 1) < loss) due_ms += dice.between(350, 500);
    }
  }
  // Returns how far the ship moved.
  float draw(double frame_ms) {
    const float before = shown_ms();
    now_ms += frame_ms;
    timeline.advance(
        frame_ms, [this](const Sight&, const Sight& after) { EXPECT_EQ(after.tick, ++stepped); });
    return shown_ms() - before;
  }
  float shown_ms() const { return timeline.moment().position(0).x; }
  float lag_ms() const { return static_cast<float>(sent * kSceneMs) - shown_ms(); }

  Dice dice{1};
  std::int64_t start_ms = 0;
  double rate = 1;
  float jitter_ms = 0;
  float loss = 0;  // the share of scenes that are sent again, and hold up those behind them
  Timeline timeline{scene_at(0, start_ms)};
  double now_ms = 0;
  double due_ms = kSceneMs;
  int sent = 0;
  int stepped = 0;
};

TEST(Timeline, StaysSmoothAndCloseBehindDespiteJitterDriftAndAge) {
  for (std::uint32_t seed = 1; seed <= 20; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed * 7919);
    Playback playback{.dice = Dice(seed),
                      .start_ms = seed % 2 * kYearMs,
                      .rate = dice.between(0.99F, 1.01F),
                      .jitter_ms = dice.between(0, 45)};
    double lag_sum_ms = 0;
    int frames = 0;
    while (playback.now_ms < 120'000) {
      playback.deliver();
      const float frame_ms = dice.between(4, 30);
      const float moved = playback.draw(frame_ms);
      if (playback.now_ms < 1000) continue;
      ASSERT_NEAR(moved / frame_ms, 1, PlaybackClock::kMaxSlew + 0.01);
      lag_sum_ms += playback.lag_ms();
      ++frames;
    }
    EXPECT_GT(lag_sum_ms / frames, 1.8 * kSceneMs);
    EXPECT_LT(lag_sum_ms / frames, 3 * kSceneMs);
  }
}

TEST(Timeline, FallsFurtherBehindOnALossyLinkAndCatchesUpAfterwards) {
  for (std::uint32_t seed = 1; seed <= 10; ++seed) {
    SCOPED_TRACE(seed);
    Playback playback{.dice = Dice(seed), .jitter_ms = 40, .loss = 0.02F};
    double frozen_ms = 0;
    while (playback.now_ms < 120'000) {
      playback.deliver();
      if (playback.draw(16) < 8) frozen_ms += 16;
    }
    EXPECT_LT(frozen_ms, 1000);
    for (playback.loss = 0; playback.now_ms < 200'000;) {
      playback.deliver();
      ASSERT_NEAR(playback.draw(16) / 16, 1, PlaybackClock::kMaxSlew + 0.01);
    }
    EXPECT_LT(playback.lag_ms(), 3.5 * kSceneMs);
  }
}

TEST(Timeline, WaitsAtTheNewestSceneInAStallAndJumpsAfterIt) {
  Playback playback;
  for (int frame = 0; frame < 100; ++frame) {
    playback.deliver();
    playback.draw(16);
  }
  for (int frame = 0; frame < 300; ++frame) ASSERT_GE(playback.draw(16), 0);
  EXPECT_EQ(playback.lag_ms(), 0);

  playback.deliver();
  std::size_t kept = 0;
  playback.timeline.advance(16, [&kept](const Sight&, const Sight&) { ++kept; });
  EXPECT_LT(kept, Timeline::kMaxScenes);
  EXPECT_NEAR(playback.lag_ms(), 2.5 * kSceneMs, 0.5 * kSceneMs);
}

TEST(Timeline, StartsAgainWhenTheServersClockDoes) {
  Timeline timeline(scene_at(1000));
  for (int number = 1; number <= 10; ++number) {
    timeline.add(scene_at(number));
    timeline.advance(kSceneMs, [](const Sight&, const Sight&) {});
  }
  EXPECT_NEAR(timeline.moment().position(0).x, 8 * kSceneMs, 1);
}

TEST(Timeline, DoesNotGlideAcrossAReset) {
  Timeline timeline(scene_at(0));
  Sight reset = scene_at(1);
  reset.resets = 1;
  timeline.add(reset);
  for (int ms = 0; ms < 300; ++ms) {
    timeline.advance(1, [](const Sight&, const Sight&) {});
    const float x = timeline.moment().position(0).x;
    ASSERT_TRUE(x == 0 || x == kSceneMs) << x;
  }
  EXPECT_EQ(timeline.moment().scene.resets, 1);
}

TEST(Timeline, ShowsATargetFromWhenItIsKnownUntilItIsSeenToGo) {
  Timeline timeline(scene_at(0));
  for (const int number : {1, 2}) {
    Sight scene = scene_at(number);
    scene.targets = {{.id = 7, .x = number}};
    timeline.add(scene);
  }
  timeline.add(scene_at(3));
  EXPECT_EQ(timeline.targets(), (std::vector<Scene::Target>{{.id = 7, .x = 2}}));
  timeline.advance(1000, [](const Sight&, const Sight&) {});
  EXPECT_TRUE(timeline.targets().empty());
}

}  // namespace
}  // namespace arena::viewer
