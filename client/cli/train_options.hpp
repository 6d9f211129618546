// The flags of `arena train`, and the plan and the recipe that they come to.
#pragma once

#include "client/cli/game_options.hpp"
#include "client/cli/output.hpp"
#include "client/cli/report.hpp"
#include "common/train/plan.hpp"

namespace arena::cli {

struct TrainOptions {
  void add_flags(Command command);

  TrainingPlan plan();
  // The file for a pilot that `plan` made in so many generations.
  PilotFile file(const TrainingPlan& plan, Pilot pilot, int generations) const;

  GameOptions where;
  Output output;
  Report report;
  std::string method;
  std::optional<double> seconds;
  std::optional<int> generations;
  std::string from;
  int count = 1;
  std::vector<std::string> against;
  bool self_play = false;
  std::string picture;

 private:
  void continue_from(TrainingPlan& plan);

  std::vector<std::function<void(TrainingDefaults&)>> tunings_;
  std::string tuning_flags_;
  bool reshaped_ = false;
  std::vector<std::string> parents_;
};

}  // namespace arena::cli
