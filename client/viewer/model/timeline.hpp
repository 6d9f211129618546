// The last few scenes of a stream, and the moment among them that is on screen.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "client/viewer/model/moment.hpp"
#include "client/viewer/model/playback_clock.hpp"

namespace arena::viewer {

class Timeline {
 public:
  static constexpr std::size_t kMaxScenes = 16;
  using OnStep = std::function<void(const Sight& before, const Sight& after)>;

  explicit Timeline(const Sight& first, double delay_ms = PlaybackClock::kDelayMs);

  void add(const Sight& scene);
  // Calls `on_step` once for each scene that comes on screen.
  void advance(double elapsed_ms, const OnStep& on_step);
  // The same, for a caller that keeps the time itself.
  void advance_to(double time_ms, const OnStep& on_step);

  // Valid until the timeline next changes.
  Moment moment() const;
  const Sight& newest() const { return scenes_.back(); }
  const PlaybackClock& clock() const { return clock_; }
  // A target shows as soon as it is known, and stays until its winner is seen to arrive.
  std::vector<Scene::Target> targets() const;

 private:
  std::deque<Sight> scenes_;  // never empty; the first is on screen
  PlaybackClock clock_;
};

}  // namespace arena::viewer
