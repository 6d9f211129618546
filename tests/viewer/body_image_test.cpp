#include "client/viewer/draw/body_image.hpp"

#include <gtest/gtest.h>

namespace arena::viewer {
namespace {

constexpr Livery kRedAndGreen{0xff0000ff, 0x00ff00ff};
constexpr Rect kWindow{{-10, -10}, {10, 10}};

Stage::Part diamond(float reach, Paint paint) {
  return {
      {{0, -reach}, {reach, 0}, {0, reach}, {-reach, 0}}, paint, colour::kWhite, colour::kWhite};
}

TEST(BodyImage, CoversExactlyThePartsArea) {
  const Image image = paint_body({diamond(7.3F, Paint::fixed)}, kRedAndGreen, kWindow, 2);
  double area = 0;
  for (const Rgba pixel : image.pixels) area += channel(pixel, 3) / 255.0;
  EXPECT_NEAR(area, 2 * 7.3 * 7.3 * 4, 0.5);
}

TEST(BodyImage, PaintsBackToFrontInTheShipsColoursAndClipsToTheWindow) {
  Image image = paint_body({diamond(500, Paint::livery), diamond(4, Paint::accent)}, kRedAndGreen,
                           kWindow, 1);
  EXPECT_EQ(image.at(0, 19), kRedAndGreen.main);
  EXPECT_EQ(image.at(10, 10), kRedAndGreen.accent);
}

}  // namespace
}  // namespace arena::viewer
