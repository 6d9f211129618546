// Consecutive ships of a match that have pilots of one design.
#pragma once

#include <memory>
#include <vector>

#include "common/pilot/pilot_file.hpp"
#include "common/sim/game.hpp"

namespace arena {

struct Squad {
  int ships = 0;
  // Ship i starts as pilot i modulo their number. One without weights is born with random ones.
  std::shared_ptr<const std::vector<Pilot>> pilots;
  bool learning = false;
  bool teachable = true;  // if not, it can't be thawed, and takes less memory and time

  const Design& design() const { return pilots->front().design; }
  std::int64_t weights() const { return std::int64_t{ships} * design().parameters(); }
};

// Ships that start to learn from nothing.
Squad newborn_squad(int ships, Learner learner, const GameInfo& game, const SensorSet& sensors);

// Ships that fly `pilots` in turn, and never learn.
Squad fixed_squad(int ships, std::vector<Pilot> pilots);

// Throws unless the game has every channel that the pilot uses.
void check_fit(const PilotFile& file, const GameInfo& game);

}  // namespace arena
