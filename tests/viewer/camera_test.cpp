#include "client/viewer/model/camera.hpp"

#include <gtest/gtest.h>

#include "client/viewer/model/dice.hpp"

namespace arena::viewer {
namespace {

// An arena and a viewport of random sizes.
class CameraTest : public testing::TestWithParam<std::uint32_t> {
 protected:
  Point inside(Rect box) {
    return {dice.between(box.low.x, box.high.x), dice.between(box.low.y, box.high.y)};
  }
  Rect any_viewport() {
    return Rect::at(inside({{0, 0}, {300, 50}}), inside({{400, 400}, {2500, 1400}}));
  }
  void settle(std::optional<Point> subject = std::nullopt) {
    camera.advance(10, viewport, subject);
  }
  void expect_fit() {
    const Rect shown{camera.to_screen(arena.low), camera.to_screen(arena.high)};
    EXPECT_TRUE(viewport.contains(shown.low) && viewport.contains(shown.high));
    EXPECT_LT(viewport.scale_to_fit(shown.size()), 1.15) << "the margin is too wide";
    EXPECT_LT(length(shown.centre() - viewport.centre()), 0.1);
  }

  Dice dice{GetParam() * 7919};
  Rect arena{{}, inside({{2000, 2000}, {20000, 20000}})};
  Rect viewport = any_viewport();
  Camera camera{arena.size(), viewport};
};

INSTANTIATE_TEST_SUITE_P(Seeds, CameraTest, testing::Range(1U, 9U));

TEST_P(CameraTest, FitsTheArenaAtFirstAndAfterResizing) {
  expect_fit();
  viewport = any_viewport();
  settle();
  expect_fit();
}

TEST_P(CameraTest, HoldsAZoomsAnchorStillAllTheWay) {
  const Point under = inside(arena);
  const Point anchor = camera.to_screen(under);
  const float zoom = camera.zoom();
  for (int frame = 0; frame < 40; ++frame) {
    if (frame % 10 == 0) camera.zoom_by(dice.between(1.2F, 1.5F), anchor);
    camera.advance(dice.between(0.005F, 0.05F), viewport, std::nullopt);
    ASSERT_LT(length(camera.to_screen(under) - anchor), 0.2);
  }
  EXPECT_GT(camera.zoom(), 1.5 * zoom);
}

TEST_P(CameraTest, PansWithThePointer) {
  const Point before = camera.to_screen(arena.centre());
  const Point drag = inside({{-15, -15}, {15, 15}});
  camera.pan(drag);
  EXPECT_LT(length(camera.to_screen(arena.centre()) - before - drag), 0.1);
  settle();
  EXPECT_LT(length(camera.to_screen(arena.centre()) - before - drag), 0.1);
}

TEST_P(CameraTest, NeverLosesTheArena) {
  for (int move = 0; move < 300; ++move) {
    camera.zoom_by(std::exp2(dice.between(-3, 3)), inside(viewport));
    camera.pan(inside({{-3000, -3000}, {3000, 3000}}));
    settle();
    ASSERT_TRUE(arena.grown(1).contains(camera.visible().centre()));
    ASSERT_LE(camera.zoom(), Camera::kMaxZoom * 1.001);
  }
  camera.zoom_by(1e-6F, inside(viewport));
  settle();
  expect_fit();
}

TEST_P(CameraTest, KeepsItsSubjectInViewAndFitsAgainWithoutOne) {
  camera.track();
  for (const Point subject : {inside(arena), arena.low, arena.high}) {
    settle(subject);
    EXPECT_TRUE(viewport.contains(camera.to_screen(subject)));
    EXPECT_GT(camera.zoom(), 1);
  }
  settle();
  expect_fit();
}

TEST_P(CameraTest, KeepsUpWithASubjectThatSpeedsOutOfTheArena) {
  Point subject = inside(arena);
  camera.track();
  settle(subject);
  for (int frame = 0; frame < 200; ++frame) {
    subject = subject + Point{30, -400};
    camera.advance(0.016F, viewport, subject);
    ASSERT_TRUE(viewport.contains(camera.to_screen(subject)));
  }
  settle(subject);
  EXPECT_LT(distance(camera.to_screen(subject), viewport.centre()), 1);
}

}  // namespace
}  // namespace arena::viewer
