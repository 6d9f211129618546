// A match that runs for as long as the server does, at the pace that the host sets.
#pragma once

#include <memory>

#include "server/live/evolution.hpp"
#include "server/live/guests.hpp"
#include "server/live/learning_curves.hpp"
#include "server/live/line_up.hpp"

namespace arena {

class LiveArena {
 public:
  LiveArena(const ArenaSettings& settings, std::uint64_t seed)
      : LiveArena(settings, line_up(settings, seed)) {}

  // How many rounds, of one scene's ticks each, are due for every scene.
  int rounds_wanted() const { return paused_ ? 0 : speed_; }
  void run_round();
  // Ends a scene, and brings the stage up to date.
  Scene finish_scene(std::int64_t time_ms);

  void set_paused(bool paused);
  void set_speed(int speed);
  void set_learning(bool on, std::optional<int> ship);
  void reset(bool nets);
  std::uint32_t place_target(const PlaceTarget& command);
  void move_target(const MoveTarget& command);
  // Without a ship, the champion. Throws if it is not for this account to see.
  PilotFile save_ship(std::optional<int> ship, const Account& account) const;

  const std::string& name() const { return name_; }
  bool paused() const { return paused_; }
  int speed() const { return speed_; }
  std::int64_t time_ms() const { return time_ms_; }
  Match& match() { return match_; }
  const Match& match() const { return match_; }
  Guests& guests() { return guests_; }
  const Guests& guests() const { return guests_; }
  std::optional<Evolution>& evolution() { return evolution_; }
  const LearningCurves& curves() const { return curves_; }
  // A new pointer means a new stage.
  const std::shared_ptr<const Stage>& stage() const { return stage_; }

 private:
  LiveArena(const ArenaSettings& settings, LineUp ships);
  void restage();
  void measure_pace();
  void count_target_request();

  std::string name_;
  bool takes_targets_;
  Match match_;
  std::vector<Stage::Squad> labels_;
  Guests guests_{match_};
  std::optional<Evolution> evolution_;
  std::shared_ptr<const Stage> stage_;
  std::pair<int, int> staged_revisions_;  // the game's and the guests'
  LearningCurves curves_;
  bool paused_ = false;
  int speed_ = 1;
  std::int64_t rounds_ = 0;
  std::int64_t time_ms_ = 0;
  int target_requests_ = 0;  // in this scene

  struct PaceMark {
    std::int64_t time_ms;
    std::int64_t rounds;
  };
  std::optional<PaceMark> pace_mark_;
  int pace_percent_ = 100;
};

}  // namespace arena
