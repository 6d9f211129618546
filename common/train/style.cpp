#include "common/train/style.hpp"

#include <cmath>
#include <numbers>

namespace arena {
namespace {

constexpr float kNearPixels = 40;
constexpr float kSlowestStep = 1;    // below this, rounding hides the direction
constexpr float kLongestStep = 100;  // above this, the ship was put somewhere
constexpr int kNozzlesCounted = 4;

}  // namespace

double style_distance(const Style& a, const Style& b) {
  double squares = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double difference = (a[i] - b[i]) / kStyleMeasures[i].plain_difference;
    squares += difference * difference;
  }
  return std::sqrt(squares);
}

void StyleMeter::see(const Scene& scene, int ship) {
  if ((scene.columns[Scene::kStatus][ship] & Scene::kOut) != 0) return;
  const Point at = scene.position(ship);
  const Point goal = scene.goal(ship);
  const Point before = std::exchange(position_, at).value_or(at);
  const float flown = length(at - before);
  if (sums_[kLegs] == 0 || flown > kLongestStep) {
    ++sums_[kLegs];
    goal_ = goal;
    leg_start_ = at;
    return;
  }

  ++sums_[kScenes];
  sums_[kFlown] += flown;
  sums_[kStraight] += length(at - leg_start_) - length(before - leg_start_);
  const float gap = length(goal_ - at);
  sums_[kAway] += std::max(gap - length(goal_ - before), 0.0f);
  sums_[kNearScenes] += gap < kNearPixels ? 1 : 0;
  sums_[kNearFlown] += gap < kNearPixels ? flown : 0;
  if (flown > kSlowestStep) {
    // The chord between two directions is close to the angle, and needs no arc function.
    const Point heading = unit(at - before);
    if (heading_ != Point{}) sums_[kTurned] += length(heading - heading_);
    heading_ = heading;
  }
  for (int nozzle = 0; nozzle < kNozzlesCounted; ++nozzle)
    sums_[kBurned] += scene.nozzle_level(ship, nozzle);
  const Point line = unit(goal_ - leg_start_);
  const float right = line.x * (at.y - leg_start_.y) - line.y * (at.x - leg_start_.x);
  sums_[kSwerve] += right;
  sums_[kSag] += right * line.x;

  if (goal == goal_) return;
  ++sums_[kLegs];
  goal_ = goal;
  leg_start_ = at;
}

void StyleMeter::add(const StyleMeter& other) {
  for (int sum = 0; sum < kSums; ++sum) sums_[sum] += other.sums_[sum];
}

Style StyleMeter::style() const {
  const auto ratio = [this](Sum a, Sum b) { return sums_[b] > 0 ? sums_[a] / sums_[b] : 0; };
  const double speed = ratio(kFlown, kScenes);
  const bool came_near = speed > 0 && sums_[kNearScenes] > 0;
  return {ratio(kStraight, kFlown),
          ratio(kAway, kLegs),
          came_near ? 1 - ratio(kNearFlown, kNearScenes) / speed : 0,
          100 * ratio(kTurned, kFlown) * 180 / std::numbers::pi,
          ratio(kBurned, kScenes) / kNozzlesCounted,
          ratio(kSwerve, kScenes),
          ratio(kSag, kScenes)};
}

Style StyledOutcomes::style() const {
  StyleMeter pooled;
  for (const StyleMeter& meter : meters) pooled.add(meter);
  return pooled.style();
}

std::vector<StyledOutcomes> fly_for_style(const Trial& trial, std::span<const Pilot> pilots) {
  std::vector<StyledOutcomes> results(pilots.size());
  for (StyledOutcomes& result : results) result.meters.resize(trial.episodes.size());
  auto outcomes =
      fly_trial(trial, pilots, [&](int pilot, int episode, const Scene& scene, int ship) {
        results[pilot].meters[episode].see(scene, ship);
      });
  for (std::size_t pilot = 0; pilot < pilots.size(); ++pilot) {
    results[pilot].outcomes = std::move(outcomes[pilot]);
  }
  return results;
}

}  // namespace arena
