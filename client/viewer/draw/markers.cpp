#include "client/viewer/draw/markers.hpp"

namespace arena::viewer {
namespace {

// From 0 to 1, again and again.
float phase(double seconds, double period_seconds) {
  return static_cast<float>(std::fmod(seconds / period_seconds, 1));
}

void draw_brackets(Canvas& canvas, Point centre, float radius, float angle, float width,
                   Rgba colour) {
  for (const float quarter : {0.F, 0.25F, 0.5F, 0.75F})
    canvas.arc(centre, radius, angle + quarter * kTurn, kTurn / 7, width, colour);
}

// Dots that drift from `from` to `to`.
void draw_beads(Canvas& canvas, Point from, Point to, float drift, Rgba colour) {
  constexpr float kGap = 13;
  constexpr float kMostBeads = 150;
  const Point step = unit(from - to) * kGap;
  const int beads = static_cast<int>(std::min(length(from - to) / kGap, kMostBeads));
  for (int bead = 1; bead < beads; ++bead)
    canvas.dot(to + step * (static_cast<float>(bead) + 1 - drift), 1.4F, colour);
}

void draw_goal(Canvas& canvas, const Sighting& sighting, const Sighting::Ship& ship, float detail,
               double seconds) {
  const bool chosen = sighting.chosen(ship.id);
  if (!chosen && detail <= 0) return;
  const Point centre = sighting.camera.to_screen(ship.position);
  const Point goal = sighting.camera.to_screen(sighting.moment.goal(ship.id));
  const bool called = has_status(sighting.moment.scene, ship.id, Scene::kCalled);
  const float radius = std::max(sighting.stage.target_radius * sighting.camera.zoom(), 4.F);
  const Rgba colour = livery(ship.id).main;
  if (chosen) {
    draw_beads(canvas, centre, goal, phase(seconds, 0.4), fade(colour, 0.8F));
  } else if (called) {
    canvas.line(centre, goal, 1, fade(colour::kGold, 0.22F * detail));
  }
  if (called) return;
  if (chosen) {
    canvas.glow(goal, radius * 2.6F, fade(colour, 0.3F));
    canvas.ring(goal, radius, 2, colour);
  } else {
    canvas.ring(goal, radius * 0.6F, 1.2F, fade(colour, 0.5F * detail));
  }
  canvas.dot(goal, chosen ? 3 : 1.3F, fade(colour, chosen ? 1 : 0.7F * detail));
}

void draw_halo(Canvas& canvas, const Sighting& sighting, const Sighting::Ship& ship,
               double seconds) {
  const Point centre = sighting.camera.to_screen(ship.position);
  const float radius = sighting.ship_size() * 0.68F + 4;
  if (has_status(sighting.moment.scene, ship.id, Scene::kDriven)) {
    canvas.glow(centre, radius * 1.6F, fade(colour::kGold, 0.16F));
    canvas.ring(centre, radius, 1.5F, fade(colour::kGold, 0.8F));
  } else if (sighting.chosen(ship.id)) {
    draw_brackets(canvas, centre, radius, phase(seconds, 12) * kTurn, 1.5F,
                  fade(livery(ship.id).main, 0.7F));
  }
}

void draw_target(Canvas& canvas, Point centre, float radius, double seconds) {
  const float pulse = phase(seconds, 1.3);
  canvas.glow(centre, radius * 3, fade(colour::kGold, 0.3F));
  canvas.ring(centre, radius * (1 + 1.6F * pulse), 1.5F, fade(colour::kGold, 0.6F * (1 - pulse)));
  draw_brackets(canvas, centre, radius, -phase(seconds, 4) * kTurn, 2.4F, colour::kGold);
  canvas.ring(centre, radius * 0.55F, 1.5F, colour::kGold);
  canvas.dot(centre, 2.5F, colour::kWhite);
}

}  // namespace

float target_reach(const Sighting& sighting) {
  return std::max(sighting.stage.target_radius * sighting.camera.zoom() * 1.2F, 15.F);
}

void draw_markers(Canvas& canvas, const Sighting& sighting, double seconds) {
  const float detail = sighting.detail();
  for (const Sighting::Ship& ship : sighting.ships) {
    if (sighting.stage.shows_goals && !sighting.out(ship.id))
      draw_goal(canvas, sighting, ship, detail, seconds);
    draw_halo(canvas, sighting, ship, seconds);
  }
  for (const Scene::Target& target : sighting.targets) {
    draw_target(canvas, sighting.camera.to_screen(to_pixels(target.x, target.y)),
                target_reach(sighting), seconds);
  }
}

}  // namespace arena::viewer
