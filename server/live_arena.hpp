// A match that runs for as long as the server does, at the pace that the host sets.
#pragma once

#include <memory>

#include "common/match/match.hpp"
#include "server/learning_curves.hpp"
#include "server/line_up.hpp"

namespace arena {

class LiveArena {
 public:
  LiveArena(const ArenaSettings& settings, LineUp ships);

  // How many rounds, of one scene's ticks each, are due for every scene.
  int rounds_wanted() const { return paused_ ? 0 : speed_; }
  void run_round();
  // Ends a scene.
  Scene finish_scene(std::int64_t time_ms);

  void set_paused(bool paused);
  void set_speed(int speed);
  void reset(bool nets);
  std::uint32_t place_target(const PlaceTarget& command);

  Match& match() { return match_; }
  const Match& match() const { return match_; }
  const LearningCurves& curves() const { return curves_; }
  // A new pointer means a new stage.
  const std::shared_ptr<const Stage>& stage() const { return stage_; }

 private:
  void measure_pace(std::int64_t time_ms);

  Match match_;
  std::shared_ptr<const Stage> stage_;
  LearningCurves curves_;
  bool paused_ = false;
  int speed_ = 1;
  std::int64_t rounds_ = 0;
  Tick described_tick_;

  struct PaceMark {
    std::int64_t time_ms;
    std::int64_t rounds;
  };
  std::optional<PaceMark> pace_mark_;
  int pace_percent_ = 100;
};

}  // namespace arena
