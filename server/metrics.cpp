#include "server/metrics.hpp"

#include <prometheus/text_serializer.h>

namespace arena {
namespace {

using prometheus::Registry;

auto& gauges(Registry& registry, const std::string& name, const char* help) {
  return prometheus::BuildGauge().Name("arena_" + name).Help(help).Register(registry);
}

auto& counters(Registry& registry, const std::string& name, const char* help) {
  return prometheus::BuildCounter().Name("arena_" + name).Help(help).Register(registry);
}

auto& counter(Registry& registry, const std::string& name, const char* help) {
  return counters(registry, name, help).Add({});
}

auto& timing(Registry& registry, const std::string& name, const char* help) {
  const prometheus::Histogram::BucketBoundaries seconds{0.0002, 0.001, 0.005, 0.01, 0.025,
                                                        0.05,   0.1,   0.25,  1};
  return prometheus::BuildHistogram()
      .Name("arena_" + name)
      .Help(help)
      .Register(registry)
      .Add({}, seconds);
}

}  // namespace

Metrics::Metrics()
    : step_seconds(timing(registry_, "step_seconds", "Time to run one scene of all arenas.")),
      lateness_seconds(timing(registry_, "lateness_seconds", "How late each step began.")),
      sessions(gauges(registry_, "sessions", "Open sessions.").Add({})),
      sessions_opened(counter(registry_, "sessions_opened_total", "Sessions opened.")),
      sessions_dropped(counter(registry_, "sessions_dropped_total",
                               "Sessions closed for being slow or breaking the protocol.")),
      sent_bytes(counter(registry_, "sent_bytes_total", "Bytes of messages sent.")),
      frames_encoded(counter(registry_, "frames_encoded_total", "Keyframes and deltas encoded.")),
      resyncs(counter(registry_, "resyncs_total", "Times a slow spectator skipped to a keyframe.")),
      refusals(counter(registry_, "refusals_total", "Requests refused.")),
      rated_matches(counter(registry_, "rated_matches_total", "Rated matches played.")),
      store_failures(counter(registry_, "store_failures_total", "Times the database failed.")),
      database_bytes(gauges(registry_, "database_bytes", "Size of the database.").Add({})),
      disk_room_bytes(gauges(registry_, "disk_room_bytes", "Room left for the database.").Add({})),
      ladder_pilots(gauges(registry_, "ladder_pilots", "Pilots on the ladder.")),
      ladder_unsettled(
          gauges(registry_, "ladder_unsettled_pilots", "Pilots that wait for more matches.")),
      checkpoint_failures(
          counters(registry_, "checkpoint_failures_total", "Times the arena could not be saved.")),
      checkpoint_time(
          gauges(registry_, "checkpoint_timestamp_seconds",
                 "When the arena's last checkpoint was completed; 0 before the first.")),
      ships(gauges(registry_, "ships", "Ships in the arena.")),
      spectators(gauges(registry_, "spectators", "Sessions watching the arena.")),
      tick(gauges(registry_, "tick", "The arena's current tick.")),
      pace(gauges(registry_, "pace_ratio",
                  "Achieved share of the arena's speed; under 1 is overload.")) {}

std::string Metrics::text() const {
  return prometheus::TextSerializer().Serialize(registry_.Collect());
}

}  // namespace arena
