#include "tests/exchange/seat.hpp"

namespace arena::test {

Seat::Seat(const Pilot& pilot, const GameInfo& game)
    : design_(pilot.design),
      crew_(design_, Nets::fixed, game.channels, 0, 1, pool_),
      actions_(game.channels.actions.size()) {
  crew_.put_net(0, pilot.weights, {});
  signals_.fit(game.channels);
}

Values Seat::tick(const Values& inputs) {
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    signals_.inputs[i][0] = static_cast<float>(inputs[i]);
  }
  if (crew_.decides_at(tick_++)) crew_.decide(signals_, desk_);
  crew_.act(signals_);
  Values actions(actions_);
  for (std::size_t i = 0; i < actions_; ++i) actions[i] = signals_.actions[i][0];
  return actions;
}

}  // namespace arena::test
