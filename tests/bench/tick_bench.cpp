// Whole ticks, in the eight-tick rounds of a live arena, side by side with Eigen's net work.

#include <benchmark/benchmark.h>

#include <ctime>

#include "common/core/simd.hpp"
#include "common/match/threads.hpp"
#include "tests/bench/eigen_peer.hpp"
#include "tests/support/pilots.hpp"

namespace arena::bench {
namespace {

constexpr int kRoundTicks = 8;
constexpr int kSchoolShips = 1024;

// Learners learn more often at first, so these have got past that.
MatchSpec seasoned(Learner learner, int ships, const char* sensors) {
  static std::map<std::pair<Learner, std::string>, std::shared_ptr<std::vector<Pilot>>> schools;
  auto& pilots = schools[{learner, sensors}];
  if (!pilots) {
    Match school(test::learners_on_classic(learner, kSchoolShips, 2, sensors));
    school.advance(20'000);
    pilots = std::make_shared<std::vector<Pilot>>();
    for (int ship = 0; ship < kSchoolShips; ++ship) pilots->push_back(school.pilot(ship));
  }
  return {&find_game("chase"), "classic", 1, {{ships, pilots, true}}};
}

// Long enough for the ships to leave their common start.
constexpr int kWarmUpTicks = 400;

template <class Work>
double cpu_nanoseconds(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) * 1e9 / CLOCKS_PER_SEC;
}

double measured_learning_share(Match& match) {
  constexpr int kShips = 100;
  constexpr int kTicks = 200;
  double changes = 0;
  std::vector<std::vector<float>> last(kShips);
  for (int tick = 0; tick <= kTicks; ++tick, match.advance(1)) {
    for (int ship = 0; ship < kShips; ++ship) {
      const std::vector<float> momentum = match.pilot(ship).momentum;
      changes += std::exchange(last[ship], momentum) != momentum && tick > 0 ? 1 : 0;
    }
  }
  return changes / kShips / kTicks;
}

// The two take turns, so that both meet the same machine.
void against_eigen(benchmark::State& state, const char* sensors, bool learning) {
  const ThreadLimit one_thread(1);
  const int ships = static_cast<int>(state.range(0));
  Match match(seasoned(Learner::quick, ships, sensors));
  match.advance(kWarmUpTicks);
  match.set_learning(learning);
  const double share = measured_learning_share(match);
  EigenPeer peer(ships);
  const FlushDenormals flush;
  const int rounds = std::max(1, 32'768 / ships);
  double ours = 0;
  double theirs = 0;
  for ([[maybe_unused]] auto turn : state) {
    ours += cpu_nanoseconds([&] {
      for (int round = 0; round < rounds; ++round) match.advance(kRoundTicks);
    });
    theirs += cpu_nanoseconds([&] {
      for (int tick = 0; tick < rounds * kRoundTicks; ++tick) peer.tick(share);
    });
  }
  const auto ship_ticks = static_cast<double>(state.iterations() * rounds * kRoundTicks * ships);
  state.counters = {{"ns", ours / ship_ticks},
                    {"eigen_ns", theirs / ship_ticks},
                    {"times_faster", theirs / ours},
                    {"learning_share", share}};
}
BENCHMARK_CAPTURE(against_eigen, quick_learning, "coarse", true)
    ->Arg(1024)
    ->Arg(32'768)
    ->MinTime(2);
BENCHMARK_CAPTURE(against_eigen, frozen_on_full, "full", false)->Arg(1024)->Arg(32'768)->MinTime(2);

void ticks(benchmark::State& state, Learner learner) {
  const ThreadLimit threads(static_cast<int>(state.range(1)));
  Match match(seasoned(learner, static_cast<int>(state.range(0)), "coarse"));
  match.advance(kWarmUpTicks);
  for ([[maybe_unused]] auto turn : state) match.advance(kRoundTicks);
  state.SetItemsProcessed(state.iterations() * kRoundTicks * match.ships());
}
BENCHMARK_CAPTURE(ticks, classic, Learner::classic)->Args({1024, 1})->UseRealTime();
BENCHMARK_CAPTURE(ticks, modular, Learner::modular)->Args({1024, 1})->UseRealTime();
BENCHMARK_CAPTURE(ticks, quick, Learner::quick)
    ->ArgsProduct({{1, 1003, 32'768}, {1, 2}})
    ->UseRealTime();

}  // namespace
}  // namespace arena::bench
