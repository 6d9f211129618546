#include "common/match/squad.hpp"

#include "common/core/error.hpp"
#include "common/core/text.hpp"
#include "common/pilot/learners.hpp"
#include "common/pilot/wiring.hpp"

namespace arena {

Squad newborn_squad(int ships, Learner learner, const GameInfo& game, const SensorSet& sensors) {
  const Pilot unborn{learner_design(learner, game.channels, sensors)};
  return {ships, std::make_shared<const std::vector<Pilot>>(1, unborn), true};
}

Squad fixed_squad(int ships, std::vector<Pilot> pilots) {
  return {.ships = ships,
          .pilots = std::make_shared<const std::vector<Pilot>>(std::move(pilots)),
          .teachable = false};
}

void check_fit(const PilotFile& file, const GameInfo& game) {
  try {
    const Wiring wiring(file.pilot.design, game.channels);
  } catch (const Error& error) {
    throw Error("this pilot was made for {} and can't play {}: {}", in_quotes(file.game), game.name,
                error.what());
  }
}

}  // namespace arena
