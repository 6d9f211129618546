// Compact frames of a flight of seasoned learners, from scenes to whole messages and back.

#include <benchmark/benchmark.h>

#include "common/wire/sight_decoder.hpp"
#include "common/wire/sight_encoder.hpp"
#include "proto/session.pb.h"
#include "tests/bench/flight.hpp"
#include "tests/bench/timing.hpp"

namespace arena::bench {
namespace {

// From a cold start, so the keyframe and every codebook count.
std::vector<std::string> encode_all(std::vector<Scene>& scenes) {
  FrameEncoder stream;
  SightEncoder encoder(stream.stream());
  Lens lens;
  std::vector<std::string> messages;
  for (Scene& scene : scenes) {
    stream.push(std::move(scene));
    encoder.next_scene({}, !stream.has_delta());
    proto::ServerMessage message;
    encoder.write(encoder.plan(lens), *message.mutable_frame());
    messages.push_back(message.SerializeAsString());
  }
  return messages;
}

void decode_all(const std::vector<std::string>& messages) {
  SightDecoder decoder;
  for (const std::string& bytes : messages) {
    proto::ServerMessage message;
    message.ParseFromString(bytes);
    benchmark::DoNotOptimize(decoder.decode(message.frame()).tick);
  }
}

void codec(benchmark::State& state) {
  static const std::vector<Scene> flight = seasoned_flight();
  double bytes = 0;
  double encoding = 0;
  double decoding = 0;
  for ([[maybe_unused]] auto turn : state) {
    std::vector<Scene> scenes = flight;
    std::vector<std::string> messages;
    encoding += cpu_nanoseconds([&] { messages = encode_all(scenes); });
    decoding += cpu_nanoseconds([&] { decode_all(messages); });
    for (const std::string& message : messages) bytes += static_cast<double>(message.size());
  }
  const double ships = static_cast<double>(state.iterations()) * kFlightScenes * kFlightShips;
  state.counters["bytes_per_ship"] = bytes / ships;
  state.counters["encode_ns"] = encoding / ships;
  state.counters["decode_ns"] = decoding / ships;
}
BENCHMARK(codec);

}  // namespace
}  // namespace arena::bench
