#include "client/viewer/draw/canvas.hpp"

#include <utility>

namespace arena::viewer {
namespace {

enum Brush { kGlow, kDot, kRing, kFlame, kBrushes };
constexpr int kBrushPixels = 64;
constexpr float kRingRadius = 0.75F;  // within its brush

// `p` runs from -1 to 1 across the brush.
float opacity(int brush, Point p) {
  const float radius = length(p);
  switch (brush) {
    case kGlow:
      return std::pow(ramp(radius * radius, 0.95F, 0), 3.F);
    case kDot:
      return ramp(radius, 0.97F, 0.35F);
    case kRing:
      return ramp(std::abs(radius - kRingRadius), 0.2F, 0.03F);
    default: {
      // Fills the triangle from the whole left edge to the middle of the right.
      const float width = std::max((1 - p.x) / 2, 0.01F);
      return ramp(std::abs(p.y) / width, 0.95F, 0.15F) * ramp(p.x, -0.97F, -0.75F) *
             ramp(p.x, 1, -0.2F);
    }
  }
}

Point source(Brush brush, Point p) {
  return {(static_cast<float>(brush) + (p.x + 1) / 2) / static_cast<float>(kBrushes),
          (p.y + 1) / 2};
}

Rect source(Brush brush) {
  return {source(brush, {-1, -1}), source(brush, {1, 1})};
}

}  // namespace

Canvas::Canvas(SDL_Renderer* renderer) : brushes_(renderer, kBrushes * kBrushPixels, kBrushPixels) {
  Image image(kBrushPixels, kBrushPixels);
  for (int brush = 0; brush < kBrushes; ++brush) {
    for (int y = 0; y < kBrushPixels; ++y) {
      for (int x = 0; x < kBrushPixels; ++x) {
        const Point p = Point{x + 0.5F, y + 0.5F} * (2.F / kBrushPixels) - Point{1, 1};
        image.at(x, y) = fade(colour::kWhite, opacity(brush, p));
      }
    }
    brushes_.write(image, brush * kBrushPixels);
  }
}

void Canvas::glow(Point centre, float radius, Rgba colour) {
  brushes_.add_rect(Rect::around(centre, {radius, radius}), source(kGlow), colour);
}

void Canvas::dot(Point centre, float radius, Rgba colour) {
  brushes_.add_rect(Rect::around(centre, Point{radius, radius} * 1.4F), source(kDot), colour);
}

void Canvas::flame(Point base, Point tip, float width, Rgba colour) {
  const Point side = across(unit(tip - base)) * (width / 2);
  brushes_.add_triangle({base - side, source(kFlame, {-1, -1}), colour},
                        {base + side, source(kFlame, {-1, 1}), colour},
                        {tip, source(kFlame, {1, 0}), colour});
}

void Canvas::line(Point from, Point to, float width, Rgba colour) {
  const Point normal = across(unit(to - from));
  join({from, normal, width, colour}, {to, normal, width, colour});
}

void Canvas::streak(std::span<const Point> points, float width, Rgba colour) {
  Rib last{};
  for (std::size_t index = 0; index < points.size(); ++index) {
    const Point along =
        points[std::min(index + 1, points.size() - 1)] - points[index == 0 ? 0 : index - 1];
    const float share = static_cast<float>(index) / static_cast<float>(points.size());
    const Rib rib{points[index], across(unit(along)), width * share, fade(colour, share)};
    if (index > 0) join(last, rib);
    last = rib;
  }
}

void Canvas::arc(Point centre, float radius, float from_angle, float sweep, float width,
                 Rgba colour) {
  const float steps = std::ceil(std::clamp(std::sqrt(radius) * sweep * 0.9F, 2.F, 96.F));
  const auto rib = [&](int step) {
    const Point outward = heading(from_angle + sweep * static_cast<float>(step) / steps);
    return Rib{centre + outward * radius, outward, width, colour};
  };
  for (int step = 0; step < static_cast<int>(steps); ++step) join(rib(step), rib(step + 1));
}

void Canvas::ring(Point centre, float radius, float width, Rgba colour) {
  // While the ring is small, its brush has about the right width.
  if (radius > 6 * width) {
    arc(centre, radius, 0, kTurn, width, colour);
  } else {
    brushes_.add_rect(Rect::around(centre, Point{radius, radius} / kRingRadius), source(kRing),
                      colour);
  }
}

void Canvas::polygon(std::span<const Vertex> corners) {
  if (corners.size() < 3) return;
  Point middle;
  for (const Vertex& corner : corners)
    middle = middle + corner.position / static_cast<float>(corners.size());
  for (std::size_t index = 2; index < corners.size(); ++index)
    brushes_.add_triangle(corners.front(), corners[index - 1], corners[index]);

  const Vertex* last = &corners.back();
  for (const Vertex& to : corners) {
    const Vertex& from = *std::exchange(last, &to);
    const Point along = to.position - from.position;
    if (std::min(std::abs(along.x), std::abs(along.y)) < 0.01F) continue;
    const Point normal = across(unit(along));
    const Point outward = from.position - middle;
    const Point fringe = normal * std::copysign(1.2F, normal.x * outward.x + normal.y * outward.y);
    wash(from, to, {from.position + fringe, {}, fade(from.colour, 0)},
         {to.position + fringe, {}, fade(to.colour, 0)});
  }
}

void Canvas::join(const Rib& from, const Rib& to) {
  // A cut through the dot brush gives the line its soft edges.
  const auto edge = [](const Rib& rib, float side) {
    return Vertex{rib.centre + rib.normal * (side * (rib.width * 0.6F + 0.5F)),
                  source(kDot, {0, side}), rib.colour};
  };
  brushes_.add_quad(edge(from, -1), edge(from, 1), edge(to, -1), edge(to, 1));
}

}  // namespace arena::viewer
