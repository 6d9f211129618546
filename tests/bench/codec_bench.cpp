// Encoding and decoding a flight of 1,024 trained learners. An item is a ship in one frame.

#include <benchmark/benchmark.h>

#include "common/wire/frame_codec.hpp"
#include "proto/frame.pb.h"
#include "tests/support/pilots.hpp"

namespace arena::bench {
namespace {

constexpr int kShips = 1024;
constexpr int kScenes = 200;

std::vector<Scene> flight() {
  Match match(test::learners_on_classic(Learner::quick, kShips, 1));
  match.advance(20'000);
  std::vector<Scene> scenes(kScenes);
  for (Scene& scene : scenes) {
    match.advance_scene();
    scene = match.scene();
  }
  return scenes;
}

std::vector<std::string> encode_all(const std::vector<Scene>& scenes) {
  FrameEncoder encoder;
  std::vector<std::string> messages;
  for (const Scene& scene : scenes) {
    encoder.push(scene);
    proto::Frame frame;
    encoder.has_delta() ? encoder.write_delta(frame) : encoder.write_keyframe(frame);
    messages.push_back(frame.SerializeAsString());
  }
  return messages;
}

void encode(benchmark::State& state) {
  static const std::vector<Scene> scenes = flight();
  for ([[maybe_unused]] auto turn : state) benchmark::DoNotOptimize(encode_all(scenes));
  state.SetItemsProcessed(state.iterations() * kScenes * kShips);
  double bytes = 0;
  for (const std::string& message : encode_all(scenes))
    bytes += static_cast<double>(message.size());
  state.counters["bytes_per_ship"] = bytes / kScenes / kShips;
}
BENCHMARK(encode);

void decode(benchmark::State& state) {
  static const std::vector<std::string> messages = encode_all(flight());
  FrameDecoder decoder;
  proto::Frame frame;
  for ([[maybe_unused]] auto turn : state) {
    for (const std::string& message : messages) {
      frame.ParseFromString(message);
      benchmark::DoNotOptimize(decoder.decode(frame).tick);
    }
  }
  state.SetItemsProcessed(state.iterations() * kScenes * kShips);
}
BENCHMARK(decode);

}  // namespace
}  // namespace arena::bench
