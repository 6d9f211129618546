// Training with the defaults, on one core. An item is one tick of one candidate; the time also
// covers breeding and validation.

#include <benchmark/benchmark.h>

#include "common/games/catalogue.hpp"
#include "common/match/threads.hpp"
#include "common/train/training.hpp"

namespace arena::bench {
namespace {

void train_chase(benchmark::State& state) {
  const ThreadLimit one_thread(1);
  const GameInfo& chase = find_game("chase");
  const TrainingDefaults& settings = chase.training;
  Training training({.game = &chase, .course = "classic", .seed = 1, .settings = settings});
  for ([[maybe_unused]] auto turn : state) training.run_generation();
  state.SetItemsProcessed(state.iterations() * settings.population * settings.episodes *
                          settings.episode_ticks);
}
BENCHMARK(train_chase);

}  // namespace
}  // namespace arena::bench
