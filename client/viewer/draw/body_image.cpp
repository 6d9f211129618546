#include "client/viewer/draw/body_image.hpp"

#include <array>
#include <span>

namespace arena::viewer {
namespace {

constexpr int kScansPerRow = 4;

using Ink = std::array<float, 4>;  // from 0 to 1; multiplied by its alpha once on the sheet

// Adds how much of each pixel the convex `outline` covers on the scan line at `y`.
void scan(std::span<const Point> outline, float y, std::vector<float>& coverage) {
  const auto width = static_cast<float>(coverage.size());
  float left = width;
  float right = 0;
  Point last = outline.back();
  for (const Point point : outline) {
    if ((last.y <= y) != (point.y <= y)) {
      const float x = std::clamp(mix(last, point, (y - last.y) / (point.y - last.y)).x, 0.F, width);
      left = std::min(left, x);
      right = std::max(right, x);
    }
    last = point;
  }
  for (int x = static_cast<int>(left); static_cast<float>(x) < right; ++x) {
    const auto edge = static_cast<float>(x);
    coverage[x] += (std::min(right, edge + 1) - std::max(left, edge)) / kScansPerRow;
  }
}

Ink ink_of(const Stage::Part& part, const Livery& livery, float depth) {
  const Rgba tint = part.paint == Paint::livery   ? livery.main
                    : part.paint == Paint::accent ? livery.accent
                                                  : colour::kWhite;
  const Rgba shade = mix(part.top, part.bottom, depth);
  Ink ink;
  for (int index = 0; index < 4; ++index)
    ink[index] = static_cast<float>(channel(shade, index) * channel(tint, index)) / (255 * 255);
  return ink;
}

void cover(Ink& below, const Ink& ink, float coverage) {
  const float alpha = ink[3] * coverage;
  for (int index = 0; index < 4; ++index)
    below[index] += ((index == 3 ? 1 : ink[index]) - below[index]) * alpha;
}

Rgba to_rgba(const Ink& ink) {
  Rgba colour = 0;
  for (int index = 0; index < 4; ++index) {
    const float value = index == 3 ? ink[3] : ink[index] / std::max(ink[3], 1e-6F);
    colour = colour << 8 | static_cast<Rgba>(std::min(value * 256, 255.F));
  }
  return colour;
}

}  // namespace

Rect body_bounds(const Stage::Body& body) {
  Rect box = body.empty() ? Rect{} : Rect::enclosing(body.front().outline);
  for (const Stage::Part& part : body) box = box.joined(Rect::enclosing(part.outline));
  return box;
}

Image paint_body(const Stage::Body& body, const Livery& livery, Rect window, float scale) {
  Image image(static_cast<int>(std::lround(window.width() * scale)),
              static_cast<int>(std::lround(window.height() * scale)));
  std::vector<Ink> sheet(image.pixels.size());
  std::vector<float> coverage;
  for (const Stage::Part& part : body) {
    std::vector<Point> outline = part.outline;
    for (Point& point : outline) point = (point - window.low) * scale;
    const Rect box = Rect::enclosing(outline);
    for (int row = 0; row < image.height; ++row) {
      const auto y = static_cast<float>(row);
      if (y + 1 <= box.low.y || y >= box.high.y || box.height() <= 0) continue;
      coverage.assign(image.width, 0);
      for (int line = 0; line < kScansPerRow; ++line)
        scan(outline, y + (static_cast<float>(line) + 0.5F) / kScansPerRow, coverage);
      const Ink ink = ink_of(part, livery, (y + 0.5F - box.low.y) / box.height());
      for (int x = 0; x < image.width; ++x) {
        if (coverage[x] > 0) cover(sheet[row * image.width + x], ink, coverage[x]);
      }
    }
  }
  std::ranges::transform(sheet, image.pixels.begin(), to_rgba);
  return image;
}

}  // namespace arena::viewer
