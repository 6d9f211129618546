#include "client/viewer/draw/arena_painter.hpp"

#include "client/viewer/draw/backdrop.hpp"
#include "client/viewer/draw/markers.hpp"

namespace arena::viewer {
namespace {

constexpr float kParticleBudget = 1200;
constexpr float kFaintestBurn = 0.15F;

void find_burns(const Sighting& sighting, std::vector<Burn>& burns) {
  burns.clear();
  if (sighting.swarm()) return;
  for (const auto& [ship, position] : sighting.ships) {
    int index = 0;
    for (const Stage::Nozzle& nozzle : sighting.stage.nozzles) {
      const float level = sighting.moment.nozzle_level(ship, index++);
      if (level >= kFaintestBurn)
        burns.push_back({position + nozzle.position, nozzle.direction, level, nozzle.colour});
    }
  }
}

}  // namespace

ArenaPainter::ArenaPainter(SDL_Renderer* renderer, const Stage& stage, float pixels_per_point)
    : canvas_(renderer),
      sprites_(renderer, stage, pixels_per_point),
      swarm_(renderer, 640, 400),
      exhaust_(stage.ship_size, 1) {}

void ArenaPainter::step(const Scene& before, const Scene& after, const Camera& camera) {
  trails_.step(before, after);
  fireworks_.step(before, after, camera.visible());
}

void ArenaPainter::draw(const Sighting& sighting, float seconds) {
  seconds_ += seconds;
  draw_backdrop(canvas_, sighting, seconds_);
  trails_.draw(canvas_, sighting);
  canvas_.paint();
  draw_exhaust(sighting, sighting.moment.scene.paused ? 0 : seconds);
  canvas_.shine();
  // In a crowd, markers under the ships would be hidden.
  const bool crowded = sighting.detail() <= 0;
  if (crowded) draw_ships(sighting);
  draw_markers(canvas_, sighting, seconds_);
  canvas_.paint();
  if (!crowded) draw_ships(sighting);
  fireworks_.advance(seconds);
  fireworks_.draw(canvas_, sighting);
  canvas_.shine();
}

// Every burn has a flame, which is one triangle. Particles are added as far as detail allows.
void ArenaPainter::draw_exhaust(const Sighting& sighting, float seconds) {
  const Camera& camera = sighting.camera;
  const float size = sighting.ship_size();
  const float detail = sighting.detail();
  find_burns(sighting, burns_);
  exhaust_.advance(seconds, burns_, kParticleBudget * detail);
  for (const Exhaust::Particle& particle : exhaust_.particles()) {
    canvas_.glow(camera.to_screen(particle.position), particle.radius * camera.zoom() * 1.6F,
                 fade(particle.colour, particle.opacity * 0.8F));
  }
  for (const Burn& burn : burns_) {
    const Point base = camera.to_screen(burn.position) - burn.direction * (size * 0.05F);
    const Point reach = burn.direction * (size * (0.15F + 0.55F * burn.level));
    canvas_.flame(base, base + reach, size * 0.26F + 1, fade(burn.colour, 0.4F + burn.level));
    if (detail > 0)
      canvas_.flame(base, base + reach * 0.55F, size * 0.12F,
                    fade(colour::kWhite, burn.level * detail));
  }
}

void ArenaPainter::draw_ships(const Sighting& sighting) {
  const Camera& camera = sighting.camera;
  if (sighting.swarm()) {
    Texture& picture = swarm_.plot(sighting.moment, camera.visible());
    picture.add_rect(camera.viewport(), Texture::kWhole);
    picture.flush();
    return;
  }
  for (const auto& [ship, position] : sighting.ships) {
    const auto [place, source] =
        sprites_.sprite(ship, camera.to_screen(position), sighting.ship_size());
    sprites_.sheet().add_rect(place, source);
  }
  sprites_.sheet().flush();
}

}  // namespace arena::viewer
