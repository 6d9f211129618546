#include "client/viewer/draw/instruments.hpp"

namespace arena::viewer {
namespace {

// The first bar is what matters most, such as fuel or health, so it warns as it runs low.
Rgba bar_colour(int bar, float level) {
  if (bar > 0) return bar % 2 == 1 ? colour::kBlue : colour::kGold;
  return mix(mix(colour::kRed, colour::kGold, ramp(level, 0.15F, 0.35F)), colour::kGreen,
             ramp(level, 0.4F, 0.6F));
}

void draw_bars(Canvas& canvas, const Sighting& sighting, const Sighting::Ship& ship,
               float opacity) {
  const Stage& stage = sighting.stage;
  const Point span{std::clamp(sighting.ship_size() * 0.8F, 22.F, 70.F), 0};
  Point left = sighting.camera.to_screen(ship.position) - span / 2 -
               Point{0, sighting.ship_size() * 0.7F + 10};
  int bar = 0;
  for (int dial = 0; dial < std::ssize(stage.dials); ++dial) {
    if (stage.dials[dial].full <= 0) continue;
    const float level = ramp(sighting.moment.dial(stage, ship.id, dial), 0, stage.dials[dial].full);
    canvas.line(left, left + span, 4, fade(colour::kEdge, opacity));
    canvas.line(left, left + span * level, 4, fade(bar_colour(bar++, level), opacity));
    left.y -= 6;
  }
}

}  // namespace

void draw_dial_bars(Canvas& canvas, const Sighting& sighting) {
  const float detail = sighting.detail();
  for (const Sighting::Ship& ship : sighting.ships) {
    const float opacity = sighting.chosen(ship.id) ? 1 : 0.8F * detail;
    if (opacity > 0 && !sighting.out(ship.id)) draw_bars(canvas, sighting, ship, opacity);
  }
}

void draw_rays(Canvas& canvas, const Sighting& sighting) {
  if (!sighting.followed || sighting.out(*sighting.followed)) return;
  const Point centre = sighting.moment.position(*sighting.followed);
  for (const auto& [reach, colour] : sighting.rays) {
    const Point end = sighting.camera.to_screen(centre + reach);
    canvas.line(sighting.camera.to_screen(centre), end, 1.2F, fade(colour, 0.7F));
    canvas.dot(end, 2, colour);
  }
}

}  // namespace arena::viewer
