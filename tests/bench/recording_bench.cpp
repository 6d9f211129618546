// Opening an hour's recording, and seeking in it, by its number of ships.

#include <benchmark/benchmark.h>

#include <map>

#include "common/wire/recording.hpp"
#include "tests/support/pilots.hpp"

namespace arena::bench {
namespace {

constexpr int kScenesInAnHour = 3600 * kScenesPerSecond;

const std::string& hour_of(int ships) {
  static std::map<int, std::string> files;
  std::string& file = files[ships];
  if (!file.empty()) return file;
  Match match(test::learners_on_classic(Learner::classic, ships, 1));
  Recorder recorder;
  for (int scene = 0; scene < kScenesInAnHour; ++scene) {
    match.advance_scene();
    recorder.add(match.scene());
  }
  Stage stage = match.stage();
  stage.squads = {{ships}};
  stage.call_signs = {"ship"};
  return file = recorder.finish(stage, {"chase"});
}

void open_recording(benchmark::State& state) {
  const std::string& file = hour_of(static_cast<int>(state.range()));
  for ([[maybe_unused]] auto turn : state) benchmark::DoNotOptimize(Recording(file).scene(0).tick);
  state.counters["megabytes"] = static_cast<double>(file.size()) / 1e6;
}
BENCHMARK(open_recording)->Arg(8)->Arg(80)->Arg(1024)->Unit(benchmark::kMillisecond);

// The worst case: to the scene before a keyframe.
void seek_in_recording(benchmark::State& state) {
  Recording recording(hour_of(static_cast<int>(state.range())));
  Random random(1, Purpose::evaluation);
  for ([[maybe_unused]] auto turn : state) {
    benchmark::DoNotOptimize(recording.scene(random.below(kScenesInAnHour / 100) * 100 + 99).tick);
  }
}
BENCHMARK(seek_in_recording)->Arg(8)->Arg(80)->Arg(1024)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace arena::bench
