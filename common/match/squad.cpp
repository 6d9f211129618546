#include "common/match/squad.hpp"

#include "common/pilot/learners.hpp"

namespace arena {

Squad newborn_squad(int ships, Learner learner, const GameInfo& game, const SensorSet& sensors) {
  const Pilot unborn{learner_design(learner, game.channels, sensors)};
  return {ships, std::make_shared<const std::vector<Pilot>>(1, unborn), true};
}

}  // namespace arena
