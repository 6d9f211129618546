// The particles that nozzles emit. The server sends only levels; the streams are made here.
#pragma once

#include <span>
#include <vector>

#include "client/viewer/model/dice.hpp"
#include "client/viewer/model/geometry.hpp"

namespace arena::viewer {

// A nozzle that is firing, placed in the arena.
struct Burn {
  Point position;
  Point direction;
  float level = 0;
  Rgba colour = 0;
};

class Exhaust {
 public:
  // Exhaust has its own ticks, so that it looks the same in any game and at any speed.
  static constexpr float kTicksPerSecond = 160;
  static constexpr float kFadePerTick = 0.035F;

  struct Particle {
    Point position;
    Point velocity;  // a tick
    float radius = 0;
    float opacity = 1;
    Rgba colour = 0;
  };

  Exhaust(float ship_size, std::uint32_t seed);

  // Thins all streams alike so that about `budget` particles are alive at most.
  void advance(float seconds, std::span<const Burn> burns, float budget);
  void clear() { particles_.clear(); }
  const std::vector<Particle>& particles() const { return particles_; }

 private:
  void emit(const Burn& burn, float age_ticks);

  float scale_;
  Dice dice_;
  std::vector<Particle> particles_;
};

}  // namespace arena::viewer
