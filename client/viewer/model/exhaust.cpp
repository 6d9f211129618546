#include "client/viewer/model/exhaust.hpp"

namespace arena::viewer {
namespace {

constexpr float kReferenceShipSize = 86;  // for which the speeds and radii below are meant
constexpr float kDragPerTick = 0.94F;
constexpr float kShrinkPerTick = 0.985F;
constexpr float kScatter = 0.15F;
constexpr float kLifeTicks = 1 / Exhaust::kFadePerTick;

// Any number of ticks in one step, whole or not, so that the frame rate doesn't show.
class Ageing {
 public:
  explicit Ageing(float ticks)
      : drag_(std::pow(kDragPerTick, ticks)),
        shrink_(std::pow(kShrinkPerTick, ticks)),
        fade_(Exhaust::kFadePerTick * ticks) {}

  void apply(Exhaust::Particle& particle) const {
    particle.position = particle.position + particle.velocity * ((1 - drag_) / (1 - kDragPerTick));
    particle.velocity = particle.velocity * drag_;
    particle.radius *= shrink_;
    particle.opacity -= fade_;
  }

 private:
  float drag_;
  float shrink_;
  float fade_;
};

}  // namespace

Exhaust::Exhaust(float ship_size, std::uint32_t seed)
    : scale_(ship_size / kReferenceShipSize), dice_(seed) {}

void Exhaust::advance(float seconds, std::span<const Burn> burns, float budget) {
  const float ticks = std::min(seconds * kTicksPerSecond, kLifeTicks + 1);
  const Ageing ageing(ticks);
  for (Particle& particle : particles_) ageing.apply(particle);

  float demand = 1;
  for (const Burn& burn : burns) demand += burn.level * kLifeTicks;
  const float thinning = std::min(1.F, budget / demand);
  for (const Burn& burn : burns) {
    // Rounding at random keeps each stream's rate right with no state for each nozzle.
    const int count = static_cast<int>(burn.level * ticks * thinning + dice_.between(0, 0.9999F));
    for (int each = 0; each < count; ++each) emit(burn, dice_.between(0, ticks));
  }
  std::erase_if(particles_, [](const Particle& particle) { return particle.opacity <= 0; });
}

void Exhaust::emit(const Burn& burn, float age_ticks) {
  const Point scatter{dice_.between(-kScatter, kScatter), dice_.between(-kScatter, kScatter)};
  Particle particle{.position = burn.position,
                    .velocity = (burn.direction + scatter) * ((2 + 2 * burn.level) * scale_),
                    .radius = (2.5F + 3 * burn.level) * scale_,
                    .colour = burn.colour};
  Ageing(age_ticks).apply(particle);
  particles_.push_back(particle);
}

}  // namespace arena::viewer
