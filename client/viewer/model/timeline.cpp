#include "client/viewer/model/timeline.hpp"

#include <algorithm>

namespace arena::viewer {
namespace {

double time_of(const Sight& scene) {
  return static_cast<double>(scene.time_ms);
}

}  // namespace

Timeline::Timeline(const Sight& first, double delay_ms)
    : scenes_{first}, clock_(time_of(first), delay_ms) {}

void Timeline::add(const Sight& scene) {
  if (scene.time_ms < newest().time_ms) {
    *this = Timeline(scene, clock_.delay_ms());
    return;
  }
  if (scenes_.size() == kMaxScenes) scenes_.pop_front();
  scenes_.push_back(scene);
  clock_.on_scene(time_of(scene));
}

void Timeline::advance(double elapsed_ms, const OnStep& on_step) {
  clock_.advance(elapsed_ms);
  advance_to(clock_.now_ms(), on_step);
}

void Timeline::advance_to(double time_ms, const OnStep& on_step) {
  clock_.set(time_ms);
  while (scenes_.size() > 1 && time_of(scenes_[1]) <= clock_.now_ms()) {
    on_step(scenes_[0], scenes_[1]);
    scenes_.pop_front();
  }
}

Moment Timeline::moment() const {
  const Sight& scene = scenes_.front();
  // Ships jump at a reset, and must not be seen gliding there.
  if (scenes_.size() == 1 || scenes_[1].resets != scene.resets) return {scene, scene};
  const double gap_ms = std::max(time_of(scenes_[1]) - time_of(scene), 1.0);
  const double share = std::clamp((clock_.now_ms() - time_of(scene)) / gap_ms, 0.0, 1.0);
  return {scene, scenes_[1], static_cast<float>(share)};
}

std::vector<Scene::Target> Timeline::targets() const {
  std::vector<Scene::Target> targets;
  for (auto scene = scenes_.rbegin(); scene != scenes_.rend(); ++scene) {
    for (const Scene::Target& target : scene->targets) {
      if (std::ranges::find(targets, target.id, &Scene::Target::id) == targets.end()) {
        targets.push_back(target);
      }
    }
  }
  return targets;
}

}  // namespace arena::viewer
