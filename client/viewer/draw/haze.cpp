#include "client/viewer/draw/haze.hpp"

namespace arena::viewer {

void Haze::advance(const Sight::Part& part, float seconds) {
  constexpr float kFadeSeconds = 0.25F;  // the time between two densities
  const float step = seconds / kFadeSeconds;
  const float wanted = part.detail ? 1 : 0;
  const float clarity = clarity_.value_or(wanted);
  clarity_ = std::clamp(wanted, clarity - step, clarity + step);
  if (part.detail) clearing_ = Rect::of(*part.detail);
  if (part.density && part.density != newer_) {
    older_ = std::exchange(newer_, part.density);
    change_ = older_ ? 0 : 1;
  }
  change_ = std::min(change_ + step, 1.F);
  if (clarity_ == 1) {
    older_ = newer_ = nullptr;
    change_ = 1;
  }
}

void Haze::draw(const Sighting& sighting, float seconds) {
  const std::optional<Sight::Part>& part = sighting.moment.scene.part;
  if (!part) return;
  advance(*part, seconds);
  const Rect seen = sighting.camera.visible().within(bounds(sighting.stage));
  if (clarity_ == 1 && clearing_.contains(seen)) return;

  map_.frame(seen);
  // The coarse survey shows only until the server has answered a move of the camera.
  const auto covers = [seen](const auto& density) {
    return density && Rect::of(density->region()).contains(seen);
  };
  if (!covers(change_ < 1 ? older_ : newer_)) map_.blend(part->survey->density, sighting.stage);
  if (change_ < 1) map_.blend(*older_, sighting.stage);
  if (newer_) map_.blend(*newer_, sighting.stage, change_);
  if (clarity() > 0) map_.dim(clearing_, clarity());
  Texture& picture = map_.finish();
  picture.add_rect({sighting.camera.to_screen(seen.low), sighting.camera.to_screen(seen.high)},
                   Texture::kWhole);
  picture.flush();
}

}  // namespace arena::viewer
