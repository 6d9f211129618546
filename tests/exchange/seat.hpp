// One ship, flown by the arena's own kernels on inputs that a test chooses.
#pragma once

#include "common/pilot/crew.hpp"
#include "common/sim/game.hpp"

namespace arena::test {

using Values = std::vector<double>;

class Seat {
 public:
  explicit Seat(const Pilot& pilot, const GameInfo& game);

  // Takes and gives every channel of the game, in its order.
  Values tick(const Values& inputs);

 private:
  Design design_;
  PagePool pool_;
  Crew crew_;
  Crew::Desk desk_;
  Signals signals_;
  std::size_t actions_;
  Tick tick_ = 0;
};

}  // namespace arena::test
