// A quality-diversity search for pilots that all fly well, and as differently as they can. Each
// has an evolution strategy of its own. At first they only learn the game; then each is rewarded
// for its distance from the others' styles, as long as it stays competent.
#pragma once

#include "common/train/plan.hpp"
#include "common/train/search.hpp"
#include "common/train/style.hpp"

namespace arena {

struct Personality {
  Pilot pilot;
  Summary summary;
  Style style{};
};

class PersonalitySearch {
 public:
  PersonalitySearch(TrainingPlan plan, int count);

  // Says whether it also checked the pilots on whole episodes.
  bool run_generation();
  void finish();

  int generation() const { return generation_; }
  // Each search's latest competent pilot.
  const std::vector<Personality>& personalities() const { return kept_; }

 private:
  // Places a fitness on the way from a blank net's, 0, to the fittest pilot's, 1.
  struct Scale {
    double competence(double fitness) const { return (fitness - zero) / range; }
    double zero;
    double range;
  };

  Scale scale_on(const Trial& trial) const;
  std::vector<Pilot> best_guesses() const;
  void check();

  TrainingPlan plan_;
  Genome genome_;
  std::vector<std::unique_ptr<Search>> searches_;
  std::vector<Personality> kept_;
  int generation_ = 0;
  int checked_at_ = -1;
  std::vector<Pilot> yardsticks_;  // a blank net, and the fittest pilot seen
};

// The share of fresh single flights whose style is nearest to that of the pilot who flew them.
double identification_rate(const Trial& fresh, std::span<const Personality> personalities);

}  // namespace arena
