// Whole ticks, in the eight-tick rounds of a live arena, side by side with the peers' net work.
// `ns` is always for one tick of one ship.

#include <benchmark/benchmark.h>
#include <malloc.h>
#include <unistd.h>

#include <fstream>

#include "common/core/simd.hpp"
#include "common/match/threads.hpp"
#include "tests/bench/eigen_peer.hpp"
#include "tests/bench/fann_peer.hpp"
#include "tests/bench/timing.hpp"
#include "tests/support/pilots.hpp"

namespace arena::bench {
namespace {

constexpr int kRoundTicks = 8;
constexpr int kSchoolShips = 1024;
constexpr int kTurns = 20;

benchmark::Counter mean(double total) {
  return {total, benchmark::Counter::kAvgIterations};
}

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

// They take turns, so that all meet the same machine.
void against_peers(benchmark::State& state, const char* sensors, bool learning) {
  const ThreadLimit one_thread(1);
  const int ships = static_cast<int>(state.range(0));
  Match match(seasoned(Learner::quick, ships, sensors));
  match.advance(kWarmUpTicks);
  match.set_learning(learning);
  const double share = measured_learning_share(match);
  EigenPeer eigen(ships);
  FannPeer fann(ships);
  const FlushDenormals flush;
  // Long enough that none pays much for finding the cache full of the last one's nets.
  const int rounds = std::max(2, 65'536 / ships);
  const auto time_each = [ships](int ticks, int calls, const auto& work) {
    return cpu_nanoseconds([&] {
             for (int call = 0; call < calls; ++call) work();
           }) /
           ticks / calls / ships;
  };
  double ours = 0;
  double on_eigen = 0;
  double on_fann = 0;
  for ([[maybe_unused]] auto turn : state) {
    ours += time_each(kRoundTicks, rounds, [&] { match.advance(kRoundTicks); });
    on_eigen += time_each(1, rounds * kRoundTicks, [&] { eigen.tick(share); });
    on_fann += time_each(1, rounds, [&] { fann.tick(share); });
  }
  state.counters = {{"ns", mean(ours)},
                    {"eigen_ns", mean(on_eigen)},
                    {"fann_ns", mean(on_fann)},
                    {"times_eigen", on_eigen / ours},
                    {"times_fann", on_fann / ours},
                    {"learning_share", share}};
}
BENCHMARK_CAPTURE(against_peers, quick_learning, "coarse", true)
    ->Arg(1024)
    ->Arg(32'768)
    ->Iterations(kTurns);
BENCHMARK_CAPTURE(against_peers, frozen_on_full, "full", false)
    ->Arg(1024)
    ->Arg(32'768)
    ->Iterations(kTurns);

void time_rounds(benchmark::State& state, const MatchSpec& spec) {
  const ThreadLimit threads(1);
  Match match(spec);
  match.advance(kWarmUpTicks);
  const double time = cpu_nanoseconds([&] {
    for ([[maybe_unused]] auto turn : state) match.advance(kRoundTicks);
  });
  const double each = time / static_cast<double>(state.iterations() * kRoundTicks * match.ships());
  state.counters = {{"ns", each}, {"ship_ticks_per_second", 1e9 / each}};
}

void one_thread(benchmark::State& state, Learner learner) {
  time_rounds(state, seasoned(learner, static_cast<int>(state.range(0)), "coarse"));
}
BENCHMARK_CAPTURE(one_thread, classic, Learner::classic)->Arg(1024)->Arg(32'768);
BENCHMARK_CAPTURE(one_thread, modular, Learner::modular)->Arg(1024)->Arg(32'768);
BENCHMARK_CAPTURE(one_thread, quick, Learner::quick)->Arg(1)->Arg(1003)->Arg(32'768);

// A ship for each pilot, as when entrants launch their own, and no two neighbours alike.
void many_shapes(benchmark::State& state) {
  const GameInfo& chase = find_game("chase");
  MatchSpec spec{&chase, "open", 1};
  int weights = 0;
  for (int i = 0; i < state.range(0); ++i) {
    std::vector<int> hidden{3 + i % 29, 4 + i % 23, 5 + i % 19};
    hidden.resize(1 + i % 3);
    const auto activation = static_cast<Activation>(i % 7);
    spec.squads.push_back(
        fixed_squad(1, {test::random_pilot(chase, "full", hidden, i, activation)}));
    weights += spec.squads.back().design().parameters();
  }
  time_rounds(state, spec);
  state.counters["weights_each"] = weights / static_cast<double>(state.range(0));
}
BENCHMARK(many_shapes)->Arg(200)->Arg(2000);

// How much the process grows for each learner of a large arena that has begun to fly.
void memory(benchmark::State& state, Learner learner) {
  constexpr int kShips = 100'000;
  const auto resident_bytes = [] {
    malloc_trim(0);
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * getpagesize();
  };
  const MatchSpec spec = test::learners_on_classic(learner, kShips, 1);
  for ([[maybe_unused]] auto turn : state) {
    const double before = resident_bytes();
    Match match(spec);
    match.advance(kRoundTicks);
    state.counters["bytes"] = (resident_bytes() - before) / kShips;
  }
}
BENCHMARK_CAPTURE(memory, quick, Learner::quick)->Iterations(1);
BENCHMARK_CAPTURE(memory, classic, Learner::classic)->Iterations(1);

// By the wall clock, so it needs two idle cores.
void two_threads(benchmark::State& state) {
  constexpr int kRounds = 8;
  Match match(seasoned(Learner::quick, static_cast<int>(state.range(0)), "coarse"));
  match.advance(kWarmUpTicks);
  const auto time_on = [&](int threads) {
    const ThreadLimit limit(threads);
    return real_nanoseconds([&] {
             for (int round = 0; round < kRounds; ++round) match.advance(kRoundTicks);
           }) /
           kRounds / kRoundTicks / match.ships();
  };
  double alone = 0;
  double together = 0;
  for ([[maybe_unused]] auto turn : state) {
    alone += time_on(1);
    together += time_on(2);
  }
  state.counters = {{"ns", mean(together)},
                    {"one_thread_ns", mean(alone)},
                    {"times_one_thread", alone / together}};
}
BENCHMARK(two_threads)->Arg(32'768)->Iterations(kTurns);

// What a live arena's simulation does on the open course, with a scene after each round. Newborns
// learn on five times as many ticks as they will a minute later. `ns` is the CPU time of both
// threads, and `cores` how many that fills at the game's own rate.
void time_live_rounds(benchmark::State& state, bool newborn) {
  const ThreadLimit threads(2);
  const GameInfo& chase = find_game("chase");
  const auto ships = static_cast<int>(state.range(0));
  MatchSpec spec = newborn ? test::learners_on_classic(Learner::quick, ships, 1)
                           : seasoned(Learner::quick, ships, "coarse");
  spec.course = "open";
  Match match(spec);
  match.advance(kWarmUpTicks);
  Scene scene;
  double cpu = 0;
  const double real = real_nanoseconds([&] {
    cpu = cpu_nanoseconds([&] {
      for ([[maybe_unused]] auto turn : state) {
        match.advance_scene();
        scene = match.scene(std::move(scene.columns));
      }
    });
  });
  const auto ticks = static_cast<double>(match.tick() - kWarmUpTicks);
  state.counters = {{"ns", cpu / ticks / ships},
                    {"cores", cpu / ticks * chase.ticks_per_second / 1e9},
                    {"ticks_per_second", ticks / real * 1e9}};
}

void live_rounds(benchmark::State& state) {
  time_live_rounds(state, true);
}
BENCHMARK(live_rounds)->Arg(100'000)->Iterations(3 * kTurns);

void seasoned_live_rounds(benchmark::State& state) {
  time_live_rounds(state, false);
}
BENCHMARK(seasoned_live_rounds)->Arg(100'000)->Iterations(3 * kTurns);

}  // namespace
}  // namespace arena::bench
