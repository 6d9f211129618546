#include "client/viewer/draw/backdrop.hpp"

#include "client/viewer/model/dice.hpp"

namespace arena::viewer {
namespace {

Rgba sky_colour(Point place) {
  const auto cloud = [place](Point centre, float radius) {
    return std::pow(ramp(length(place - centre), radius, 0), 2.F);
  };
  return mix(mix(colour::kSpace, 0x261c60ff, cloud({0.1F, 0.05F}, 0.8F)), 0x0a3858ff,
             cloud({0.92F, 1}, 0.8F));
}

// A coarse mesh of plain colours, which is several times cheaper than a picture without a GPU.
void draw_sky(Canvas& canvas, Rect viewport) {
  constexpr int kCells = 8;
  const auto corner = [viewport](int column, int row) {
    const Point place = Point{static_cast<float>(column), static_cast<float>(row)} / kCells;
    return Vertex{viewport.inside(place), {}, sky_colour(place)};
  };
  for (int row = 0; row < kCells; ++row) {
    for (int column = 0; column < kCells; ++column) {
      canvas.wash(corner(column, row), corner(column + 1, row), corner(column, row + 1),
                  corner(column + 1, row + 1));
    }
  }
  canvas.cover();
}

void draw_stars(Canvas& canvas, const Camera& camera, double seconds) {
  const Rect viewport = camera.viewport();
  const int stars = static_cast<int>(viewport.width() * viewport.height() / 7000);
  const auto wrap = [](float value, float period) {
    return value - period * std::floor(value / period);
  };
  Dice dice(7160);  // the same sky in every frame
  for (int star = 0; star < stars; ++star) {
    const float nearness = std::pow(dice.between(0.3F, 1), 3.F);
    const Point home{dice.between(0, viewport.width()), dice.between(0, viewport.height())};
    const Point place = home - camera.visible().centre() * (0.25F * nearness);
    const auto twinkle = static_cast<float>(std::sin(seconds * dice.between(0.5F, 2) + star));
    canvas.glow(
        viewport.low + Point{wrap(place.x, viewport.width()), wrap(place.y, viewport.height())},
        1.4F + 1.5F * nearness,
        fade(mix(colour::kIce, 0xffe9d0ff, dice.between(0, 1)),
             0.3F + 0.4F * nearness + 0.12F * twinkle));
  }
}

void draw_grid_and_walls(Canvas& canvas, const Sighting& sighting) {
  const Camera& camera = sighting.camera;
  const Rect arena = bounds(sighting.stage);
  const Rect seen = camera.visible().within(arena);
  const auto line = [&](Point from, Point to, float width, Rgba colour) {
    canvas.line(camera.to_screen(from), camera.to_screen(to), width, colour);
  };
  const auto upright = [&](float x, float width, Rgba colour) {
    line({x, seen.low.y}, {x, seen.high.y}, width, colour);
  };
  const auto level = [&](float y, float width, Rgba colour) {
    line({seen.low.x, y}, {seen.high.x, y}, width, colour);
  };

  constexpr float kLeastGap = 90;  // on screen
  const Rgba faint = fade(colour::kBlue, 0.05F);
  const float gap = 100 * std::exp2(std::ceil(std::log2(kLeastGap / 100 / camera.zoom())));
  for (int index = static_cast<int>(seen.low.x / gap) + 1; index * gap < seen.high.x; ++index)
    upright(index * gap, 1, faint);
  for (int index = static_cast<int>(seen.low.y / gap) + 1; index * gap < seen.high.y; ++index)
    level(index * gap, 1, faint);

  for (const auto& [width, opacity] : {std::pair{7.F, 0.06F}, {1.3F, 0.4F}}) {
    for (const Point corner : {arena.low, arena.high}) {
      upright(corner.x, width, fade(colour::kBlue, opacity));
      level(corner.y, width, fade(colour::kBlue, opacity));
    }
  }
}

}  // namespace

void draw_backdrop(Canvas& canvas, const Sighting& sighting, double seconds) {
  draw_sky(canvas, sighting.camera.viewport());
  draw_stars(canvas, sighting.camera, seconds);
  draw_grid_and_walls(canvas, sighting);
  canvas.shine();
}

}  // namespace arena::viewer
