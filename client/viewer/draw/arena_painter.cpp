#include "client/viewer/draw/arena_painter.hpp"

#include "client/viewer/draw/backdrop.hpp"
#include "client/viewer/draw/instruments.hpp"
#include "client/viewer/draw/markers.hpp"
#include "client/viewer/draw/scenery.hpp"

namespace arena::viewer {
namespace {

constexpr float kParticleBudget = 1200;
constexpr float kFaintestBurn = 0.15F;
constexpr Rgba kOutTint = 0xa8b0c890;
constexpr std::size_t kMostProps = 10'000;

void find_burns(const Sighting& sighting, std::vector<Burn>& burns) {
  burns.clear();
  for (const auto& [ship, position] : sighting.ships) {
    if (sighting.out(ship)) continue;
    const Pose hull = hull_pose(sighting.stage, sighting.moment, ship);
    int index = 0;
    for (const Stage::Nozzle& nozzle : sighting.stage.nozzles) {
      const float level = sighting.moment.nozzle_level(ship, index++);
      if (level >= kFaintestBurn)
        burns.push_back(
            {hull.place(nozzle.position), hull.turn(nozzle.direction), level, nozzle.colour});
    }
  }
}

}  // namespace

ArenaPainter::ArenaPainter(SDL_Renderer* renderer, const Stage& stage, float pixels_per_point)
    : canvas_(renderer),
      sprites_(renderer, stage, pixels_per_point),
      haze_(renderer),
      exhaust_(stage.ship_size, 1) {}

void ArenaPainter::step(const Stage& stage, const Sight& before, const Sight& after,
                        const Camera& camera) {
  trails_.step(before, after);
  fireworks_.step(stage, before, after, camera.visible());
}

void ArenaPainter::cut() {
  trails_ = {};
  fireworks_ = {};
  exhaust_.clear();
}

void ArenaPainter::draw(const Sighting& sighting, float seconds) {
  seconds_ += seconds;
  draw_backdrop(canvas_, sighting, seconds_);
  draw_scenery(canvas_, sighting);
  haze_.draw(sighting, seconds);
  draw_props(sighting);
  trails_.draw(canvas_, sighting);
  draw_rays(canvas_, sighting);
  canvas_.paint();
  draw_exhaust(sighting, sighting.paused ? 0 : seconds);
  canvas_.shine();
  // In a crowd, markers under the ships would be hidden.
  const bool crowded = sighting.detail() <= 0;
  if (crowded) draw_ships(sighting);
  draw_markers(canvas_, sighting, seconds_);
  canvas_.paint();
  if (!crowded) draw_ships(sighting);
  draw_dial_bars(canvas_, sighting);
  canvas_.paint();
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
    canvas_.flame(base, base + reach, size * 0.26F + 1,
                  fade(burn.colour, (0.4F + burn.level) * haze_.clarity()));
    if (detail > 0)
      canvas_.flame(base, base + reach * 0.55F, size * 0.12F,
                    fade(colour::kWhite, burn.level * detail));
  }
}

void ArenaPainter::draw_props(const Sighting& sighting) {
  std::vector<Moment::Prop> props = sighting.moment.props(sighting.camera.visible());
  props.resize(std::min(props.size(), kMostProps));
  for (const Moment::Prop& prop : props) sprites_.add_prop(prop, sighting.camera);
  sprites_.sheet().flush();
}

void ArenaPainter::draw_ships(const Sighting& sighting) {
  const Camera& camera = sighting.camera;
  const float clarity = haze_.clarity();
  if (!sighting.crowded() || clarity == 0) {
    last_ships_.clear();
    last_poses_.clear();
  }
  const std::size_t pieces = sighting.stage.limbs.size() + 1;
  for (std::size_t i = 0; i < last_ships_.size(); ++i) {
    sprites_.add_ship(last_ships_[i], std::span(last_poses_).subspan(i * pieces, pieces), camera,
                      fade(colour::kWhite, clarity));
  }
  for (const auto& [ship, position] : sighting.ships) {
    pose_limbs(sighting.stage, sighting.moment, ship, poses_);
    const bool followed = ship == sighting.followed;
    sprites_.add_ship(ship, poses_, camera,
                      fade(sighting.out(ship) ? kOutTint : colour::kWhite, followed ? 1 : clarity));
    if (followed || sighting.crowded()) continue;
    last_ships_.push_back(ship);
    last_poses_.insert(last_poses_.end(), poses_.begin(), poses_.end());
  }
  sprites_.sheet().flush();
}

}  // namespace arena::viewer
