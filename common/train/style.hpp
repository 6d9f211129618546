// How a pilot flies, as a few numbers taken from what spectators see of it.
#pragma once

#include <array>

#include "common/train/evaluation.hpp"

namespace arena {

struct StyleMeasure {
  const char* name;
  const char* meaning;
  double plain_difference;  // one that is easy to see, which puts all measures on one scale
};

inline constexpr std::array<StyleMeasure, 7> kStyleMeasures{{
    {"directness", "straight distance over distance flown", 0.08},
    {"overshoot", "pixels flown away from the target, for each target", 6},
    {"braking", "share of its speed that it sheds near the target", 0.15},
    {"curvature", "degrees turned for every 100 pixels", 60},
    {"thrust", "mean nozzle level", 0.25},
    {"swerve", "mean pixels to the right of the straight line", 6},
    {"sag", "mean pixels below the straight line", 5},
}};

using Style = std::array<double, kStyleMeasures.size()>;

// In plain differences.
double style_distance(const Style& a, const Style& b);

// Follows one ship from scene to scene.
class StyleMeter {
 public:
  void see(const Scene& scene, int ship);
  // Pools another flight with this one.
  void add(const StyleMeter& other);
  Style style() const;

 private:
  enum Sum {
    kScenes,
    kLegs,
    kFlown,
    kStraight,
    kAway,
    kNearScenes,
    kNearFlown,
    kTurned,
    kBurned,
    kSwerve,
    kSag,
    kSums
  };

  std::array<double, kSums> sums_{};
  std::optional<Point> position_;
  Point heading_;
  Point goal_;
  Point leg_start_;
};

struct StyledOutcomes {
  std::vector<Outcome> outcomes;
  std::vector<StyleMeter> meters;  // by episode

  Style style() const;
};

// As fly_trial, with each flight's style.
std::vector<StyledOutcomes> fly_for_style(const Trial& trial, std::span<const Pilot> pilots);

}  // namespace arena
