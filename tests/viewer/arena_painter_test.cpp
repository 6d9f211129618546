#include "client/viewer/draw/arena_painter.hpp"

#include <gtest/gtest.h>

#include "tests/viewer/made_up.hpp"

namespace arena::viewer {
namespace {

constexpr int kSide = 448;
constexpr Rgba kRed = 0xff0000ff;
constexpr Rgba kGreen = 0x00ff00ff;
constexpr Rgba kBlue = 0x0000ffff;

TEST(ArenaPainter, DrawsSceneryPropsAndTurnedLimbsWhereTheyBelong) {
  Stage stage = test::plain_stage({{1}});
  stage.scenery = {test::box({-1e6, 350}, {1e6, 1e6}, kGreen)};
  stage.shapes = {{test::box({-50, -50}, {50, 50}, kBlue)}};
  stage.dials = {{}};
  stage.limbs = {{}};
  stage.bodies[0].push_back(test::box({20, -10}, {90, 10}, kRed, 1));
  Scene scene = test::scene_with_ships_at({{100, 100}});
  scene.dials = {{90}};
  scene.props = {{.x = to_units(300), .y = to_units(100), .size = 40 * 8}};

  Image image(kSide, kSide);
  const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface(
      SDL_CreateRGBSurfaceWithFormatFrom(image.pixels.data(), kSide, kSide, 32, 4 * kSide,
                                         SDL_PIXELFORMAT_RGBA8888),
      SDL_FreeSurface);
  const std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer(
      SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer);
  const Feed feed{.stage = stage, .timeline = Timeline(scene)};
  const Camera camera(bounds(stage).size(), {{}, {kSide, kSide}});
  ArenaPainter painter(renderer.get(), stage, 1);
  painter.draw(Sighting(feed, camera), 0);
  SDL_RenderFlush(renderer.get());

  const auto shows = [&](Point position, Rgba colour) {
    const Point place = camera.to_screen(position);
    const Rgba pixel = image.at(static_cast<int>(place.x), static_cast<int>(place.y));
    return (pixel & 0xf0f0f000) == (colour & 0xf0f0f000);
  };
  EXPECT_TRUE(shows({200, 355}, kGreen));
  EXPECT_FALSE(shows({200, 345}, kGreen));
  EXPECT_TRUE(shows({315, 100}, kBlue));
  EXPECT_FALSE(shows({325, 100}, kBlue));
  EXPECT_TRUE(shows({100, 180}, kRed));
  EXPECT_FALSE(shows({180, 100}, kRed));
}

}  // namespace
}  // namespace arena::viewer
