// The lander without a net, on one core, to compare with Gymnasium's LunarLander. An item is one
// step of one flying ship: its observations, random actions, the physics and its share of resets.
// The physics are simpler: a point and an angle, with no legs or contact solver.

#include <benchmark/benchmark.h>

#include "common/games/catalogue.hpp"

namespace arena::bench {
namespace {

// No ship can reach the ground this soon, so every step that is counted is one of flight.
constexpr int kFlightTicks = 60;

void step_lander(benchmark::State& state) {
  const GameInfo& info = find_game("lander");
  const auto ships = static_cast<int>(state.range(0));
  const auto game = info.create({info.course("").name, 1, ships});
  Signals signals;
  signals.fit(info.channels);
  Random random(1, Purpose::dice);
  for ([[maybe_unused]] auto turn : state) {
    game->reset();
    for (int first = 0; first < ships; first += kBatchShips) {
      const Batch batch{first, std::min(kBatchShips, ships - first)};
      for (Tick tick = 0; tick < kFlightTicks; ++tick) {
        game->observe(batch, 1, signals);
        for (int slot = 0; slot < batch.ships; ++slot) {
          signals.actions[0][slot] = random.uniform(0, 1);
          signals.actions[1][slot] = random.uniform(-1, 1);
        }
        game->step(batch, tick, signals);
      }
    }
  }
  state.SetItemsProcessed(state.iterations() * ships * kFlightTicks);
}
BENCHMARK(step_lander)->Arg(1)->Arg(1024);

}  // namespace
}  // namespace arena::bench
