#include "client/viewer/draw/fireworks.hpp"

#include <utility>

#include "client/viewer/model/dice.hpp"

namespace arena::viewer {
namespace {

constexpr std::size_t kMostRipples = 24;
constexpr std::size_t kMostBursts = 12;
constexpr std::size_t kMostFlashes = 40;
constexpr float kFlashSeconds = 1.8F;
constexpr float kRippleSeconds = 0.55F;
constexpr float kBurstSeconds = 1.5F;
constexpr int kSparks = 72;

// Fast at first, then drifting.
float spread(float progress) {
  return 1 - std::pow(1 - std::max(progress, 0.F), 3.F);
}

// The burst is over long before the words have faded.
void draw_flash(Canvas& canvas, Point centre, float reach, Rgba colour, float progress) {
  constexpr int kFlashSparks = 14;
  if (progress >= 1) return;
  canvas.glow(centre, reach * 1.2F, fade(colour, 0.8F * (1 - spread(progress))));
  canvas.ring(centre, reach * spread(progress), 2, fade(colour, 1 - progress));
  Dice dice(colour);
  for (int spark = 0; spark < kFlashSparks; ++spark) {
    const Point flight =
        heading(kTurn * (static_cast<float>(spark) + dice.between(0, 1)) / kFlashSparks) *
        (reach * dice.between(0.7F, 1.5F));
    canvas.flame(centre + flight * spread(progress), centre + flight * spread(progress - 0.25F), 5,
                 fade(colour, ramp(progress, 1, 0.4F)));
  }
}

}  // namespace

void Fireworks::step(const Stage& stage, const Sight& before, const Sight& after, Rect region) {
  for (const Scene::Arrival& arrival : after.arrivals) {
    if (bursts_.size() == kMostBursts) break;
    bursts_.push_back(
        {to_pixels(arrival.x, arrival.y), static_cast<int>(arrival.ship), arrival.target});
  }
  for (const Scene::Flash& flash : after.flashes) {
    const Point position = to_pixels(flash.x, flash.y);
    if (!region.contains(position)) continue;
    if (flashes_.size() == kMostFlashes) flashes_.erase(flashes_.begin());
    flashes_.push_back({position, flash.colour, flash.text});
  }
  if (!stage.shows_goals) return;
  for (int row = 0; row < before.ships() && ripples_.size() < kMostRipples; ++row) {
    const std::optional<int> later = after.row(before.id(row));
    const bool scored =
        later && after.columns[Scene::kScore][*later] > before.columns[Scene::kScore][row];
    if (scored && region.contains(before.goal(row)))
      ripples_.push_back({before.goal(row), before.id(row)});
  }
}

void Fireworks::advance(float seconds) {
  const auto burn = [](auto& fireworks, float progress) {
    for (auto& firework : fireworks) firework.progress += progress;
    std::erase_if(fireworks, [](const auto& firework) { return firework.progress >= 1; });
  };
  burn(ripples_, seconds / kRippleSeconds);
  burn(bursts_, seconds / kBurstSeconds);
  burn(flashes_, seconds / kFlashSeconds);
}

void Fireworks::draw(Canvas& canvas, const Sighting& sighting) const {
  const float detail = sighting.detail();
  for (const auto& [position, ship, seed, progress] : ripples_) {
    if (detail <= 0) break;
    canvas.ring(sighting.camera.to_screen(position),
                sighting.ship_size() * (0.25F + 0.55F * spread(progress)), 1.6F,
                fade(livery(ship).main, 0.7F * detail * (1 - progress)));
  }
  for (const Flash& flash : flashes_) {
    draw_flash(canvas, sighting.camera.to_screen(flash.position),
               std::clamp(sighting.ship_size() * 0.9F, 20.F, 80.F), flash.colour,
               flash.progress * 2.8F);
  }
  const float reach = std::max(sighting.ship_size() * 2.6F, 120.F);
  for (const auto& [position, ship, seed, progress] : bursts_) {
    const Point centre = sighting.camera.to_screen(position);
    canvas.glow(centre, reach, fade(colour::kGold, 0.7F * ramp(progress, 0.4F, 0)));
    canvas.ring(centre, reach * spread(progress), 2.5F,
                fade(colour::kGold, ramp(progress, 0.6F, 0)));
    const std::array colours{livery(ship).main, livery(ship).accent, colour::kGold};
    Dice dice(seed);  // the same sparks in every frame
    for (int spark = 0; spark < kSparks; ++spark) {
      const Point flight = heading(kTurn * static_cast<float>(spark) / kSparks) *
                           (reach * dice.between(0.3F, 1.25F));
      const auto at = [&](float time) {
        return centre + flight * spread(time) + Point{0, 0.3F * reach * time * time};
      };
      const Rgba colour =
          fade(colours[spark % colours.size()], ramp(progress, 1, dice.between(0.3F, 0.8F)));
      canvas.flame(at(progress), at(progress - 0.13F), 5, colour);
      canvas.glow(at(progress), 4, colour);
    }
  }
}

}  // namespace arena::viewer
