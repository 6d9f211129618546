#include "client/viewer/draw/arena_painter.hpp"

#include <gtest/gtest.h>

#include "tests/viewer/made_up.hpp"

namespace arena::viewer {
namespace {

constexpr int kSide = 448;
constexpr Rgba kRed = 0xff0000ff;
constexpr Rgba kGreen = 0x00ff00ff;
constexpr Rgba kBlue = 0x0000ffff;

class Painting : public testing::Test {
 protected:
  void draw(const Stage& stage, const Sight& scene, float seconds = 0) {
    const Feed feed{.stage = stage, .timeline = Timeline(scene)};
    camera_ = Camera(bounds(stage).size(), {{}, {kSide, kSide}});
    if (!painter_) painter_.emplace(renderer_.get(), stage, 1);
    painter_->draw(Sighting(feed, camera_), seconds);
    SDL_RenderFlush(renderer_.get());
  }
  Rgba pixel(Point position) {
    const Point place = camera_.to_screen(position);
    return image_.at(static_cast<int>(place.x), static_cast<int>(place.y));
  }
  bool shows(Point position, Rgba colour) {
    return (pixel(position) & 0xf0f0f000) == (colour & 0xf0f0f000);
  }

 private:
  Image image_{kSide, kSide};
  std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface_{
      SDL_CreateRGBSurfaceWithFormatFrom(image_.pixels.data(), kSide, kSide, 32, 4 * kSide,
                                         SDL_PIXELFORMAT_RGBA8888),
      SDL_FreeSurface};
  std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{
      SDL_CreateSoftwareRenderer(surface_.get()), SDL_DestroyRenderer};
  Camera camera_{{1, 1}, {{}, {kSide, kSide}}};
  std::optional<ArenaPainter> painter_;
};

TEST_F(Painting, DrawsSceneryPropsAndTurnedLimbsWhereTheyBelong) {
  Stage stage = test::plain_stage({{1}});
  stage.scenery = {test::box({-1e6, 350}, {1e6, 1e6}, kGreen)};
  stage.shapes = {{test::box({-50, -50}, {50, 50}, kBlue)}};
  stage.dials = {{}};
  stage.limbs = {{}};
  stage.bodies[0].push_back(test::box({20, -10}, {90, 10}, kRed, 1));
  Sight scene = test::scene_with_ships_at({{100, 100}});
  scene.dials = {{90}};
  scene.props = {{.x = to_units(300), .y = to_units(100), .size = 40 * 8}};

  draw(stage, scene);
  EXPECT_TRUE(shows({200, 355}, kGreen));
  EXPECT_FALSE(shows({200, 345}, kGreen));
  EXPECT_TRUE(shows({315, 100}, kBlue));
  EXPECT_FALSE(shows({325, 100}, kBlue));
  EXPECT_TRUE(shows({100, 180}, kRed));
  EXPECT_FALSE(shows({180, 100}, kRed));
}

TEST_F(Painting, DensityFillsWhatDetailLeavesOutAndFadesIntoIt) {
  const Stage stage = test::plain_stage({{200}});
  Density density{.cell_size = 50, .columns = 8, .rows = 8};
  density.counts.resize(64);
  for (const int cell : {9, 14}) density.counts[cell] = 100;  // around (75, 75) and (325, 75)
  Sight scene = test::scene_with_ships_at({});
  scene.part = {.ships = 200,
                .density = std::make_shared<Density>(density),
                .survey = std::make_shared<Survey>(Survey{density})};
  const auto brightness = [this](float x, float y) { return channel(pixel({x, y}), 0); };
  draw(stage, scene);
  EXPECT_GT(brightness(75, 75), 240);
  EXPECT_LT(brightness(225, 225), 80);

  scene.part->density = nullptr;
  scene.part->detail = {{0, 0}, {200, 400}};
  draw(stage, scene, 0.1F);
  EXPECT_GT(brightness(75, 75), 90);
  EXPECT_LT(brightness(75, 75), 230);
  draw(stage, scene, 1);
  EXPECT_LT(brightness(75, 75), 80);
  EXPECT_GT(brightness(325, 75), 240);
}

}  // namespace
}  // namespace arena::viewer
