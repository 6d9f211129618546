#include "client/viewer/draw/scenery.hpp"

#include <utility>

namespace arena::viewer {
namespace {

// Keeps the part of a convex outline where `depth` isn't negative.
template <class Depth>
void cut(std::vector<Point>& outline, Depth depth) {
  if (std::ranges::all_of(outline, [&](Point point) { return depth(point) >= 0; })) return;
  const std::vector<Point> whole = std::exchange(outline, {});
  Point last = whole.back();
  for (const Point point : whole) {
    if ((depth(last) < 0) != (depth(point) < 0))
      outline.push_back(mix(last, point, depth(last) / (depth(last) - depth(point))));
    if (depth(point) >= 0) outline.push_back(point);
    last = point;
  }
}

// Renderers misdraw triangles that reach very far beyond the screen.
void cut_to(std::vector<Point>& outline, Rect region) {
  cut(outline, [region](Point point) { return point.x - region.low.x; });
  cut(outline, [region](Point point) { return point.y - region.low.y; });
  cut(outline, [region](Point point) { return region.high.x - point.x; });
  cut(outline, [region](Point point) { return region.high.y - point.y; });
}

}  // namespace

void draw_scenery(Canvas& canvas, const Sighting& sighting) {
  const Camera& camera = sighting.camera;
  const float point_size = 1 / camera.zoom();
  const Rect region = camera.visible().grown(4 * point_size);
  std::vector<Point> outline;
  std::vector<Vertex> corners;
  for (const Stage::Part& part : sighting.stage.scenery) {
    const Rect box = Rect::enclosing(part.outline);
    if (!box.overlaps(region) || box.width() <= 0 || box.height() <= 0) continue;
    // A wall thinner than a point would fall between the pixels.
    const Point swell{std::max(point_size / box.width(), 1.F),
                      std::max(point_size / box.height(), 1.F)};
    outline.clear();
    for (const Point point : part.outline) {
      const Point offset = point - box.centre();
      outline.push_back(box.centre() + Point{offset.x * swell.x, offset.y * swell.y});
    }
    cut_to(outline, region);
    corners.clear();
    for (const Point point : outline) {
      corners.push_back({camera.to_screen(point),
                         {},
                         mix(part.top, part.bottom, ramp(point.y, box.low.y, box.high.y))});
    }
    canvas.polygon(corners);
  }
  canvas.glaze();
}

}  // namespace arena::viewer
