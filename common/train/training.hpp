// A training run, one generation at a time. The same plan and number of generations always give
// the same pilot.
#pragma once

#include "common/train/plan.hpp"
#include "common/train/search.hpp"

namespace arena {

// es, ga and the learners.
std::vector<std::string> training_methods();

class Training {
 public:
  struct Check {
    int generation;
    Summary summary;
  };

  explicit Training(TrainingPlan plan);

  // Now and then it also checks its best guess on whole episodes; it says whether it did.
  bool run_generation();
  // Checks the last generation, if that hasn't been done.
  void finish();

  int generation() const { return generation_; }
  const Pilot& champion() const { return champion_; }
  const Summary& champion_summary() const { return champion_summary_; }
  const std::vector<Check>& checks() const { return checks_; }

 private:
  Pilot best_guess() const;
  void start_search();
  void check();
  void add_sparring_partner();

  TrainingPlan plan_;
  Trial validation_;
  int generations_per_check_;
  int generation_;
  std::optional<Genome> genome_;
  std::unique_ptr<Search> search_;  // none: a learner
  int search_started_ = 0;
  Pilot pupil_;
  bool fixed_yardstick_;
  std::size_t given_opponents_;
  Pilot champion_;
  Summary champion_summary_;
  std::vector<Check> checks_;
};

}  // namespace arena
