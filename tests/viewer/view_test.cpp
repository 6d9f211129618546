#include "client/viewer/model/view.hpp"

#include <gtest/gtest.h>

#include "tests/viewer/made_up.hpp"

namespace arena::viewer {
namespace {

TEST(View, HoldsWhatIsOnScreenAllThroughAZoomAndLittleMoreInACrowd) {
  Stage stage = test::plain_stage({{100'000}});
  stage.width = 40'000;
  stage.height = 30'000;
  const Rect viewport{{}, {1600, 900}};
  Camera camera(bounds(stage).size(), viewport);
  for (int frame = 0; frame < 400; ++frame) {
    if (frame % 10 == 0) camera.zoom_by(frame < 200 ? 1.3F : 1 / 1.3F, {500, 400});
    camera.advance(1.F / 60, viewport, std::nullopt);
    const Rect view = wanted_view(stage, camera);
    const Rect needed = camera.visible().joined(camera.destination());
    ASSERT_TRUE(view.contains(needed)) << frame;
    const float ships = view.width() * view.height() / 12'000;
    ASSERT_TRUE(ships < 301 || needed.grown(stage.ship_size + 1).contains(view)) << frame;
  }
}

}  // namespace
}  // namespace arena::viewer
