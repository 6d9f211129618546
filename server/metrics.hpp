// What /metrics reports. Any thread may update it.
#pragma once

#include <prometheus/counter.h>
#include <prometheus/family.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <string>

namespace arena {

class Metrics {
  prometheus::Registry registry_;

 public:
  Metrics();
  // In Prometheus's text format.
  std::string text() const;

  prometheus::Histogram& step_seconds;
  prometheus::Histogram& lateness_seconds;
  prometheus::Gauge& sessions;
  prometheus::Counter& sessions_opened;
  prometheus::Counter& sessions_dropped;
  prometheus::Counter& sent_bytes;
  prometheus::Counter& frames_encoded;
  prometheus::Counter& resyncs;
  prometheus::Counter& refusals;
  prometheus::Counter& rated_matches;
  prometheus::Counter& store_failures;
  prometheus::Gauge& database_bytes;
  prometheus::Gauge& disk_room_bytes;
  // Labelled by game.
  prometheus::Family<prometheus::Gauge>& ladder_pilots;
  prometheus::Family<prometheus::Gauge>& ladder_unsettled;
  // Labelled by arena.
  prometheus::Family<prometheus::Counter>& checkpoint_failures;
  prometheus::Family<prometheus::Gauge>& checkpoint_time;
  prometheus::Family<prometheus::Gauge>& ships;
  prometheus::Family<prometheus::Gauge>& spectators;
  prometheus::Family<prometheus::Gauge>& tick;
  prometheus::Family<prometheus::Gauge>& pace;
};

}  // namespace arena
