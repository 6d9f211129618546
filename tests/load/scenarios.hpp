// The loads that arena-load can put on servers of its own, all on loopback.
#pragma once

#include <string>
#include <vector>

#include "tests/load/gauges.hpp"

namespace arena::load {

inline constexpr int kCrowdShips = 256;

struct Size {
  int spectators = 0;
  int seconds = 0;
};

// CPU time and memory for each spectator: of arena-server with and without TLS, of a bare send()
// loop, and of the server that `peer` starts, if it isn't empty.
Figures measure_fan_out(Size size, const std::vector<std::string>& peer);
Figures measure_lateness(Size size);
// From placing a target until a frame shows it.
Figures measure_response(Size size);
// The tick rate of a large arena, and the traffic to one spectator at each zoom.
Figures measure_zooms(int ships, int seconds);
// Prints its progress and its verdicts, and throws if any is a failure.
void soak(Size size);

// Sends each WebSocket that connects `bytes` bytes for each scene, until it is killed.
[[noreturn]] void run_bare_server(int bytes);

}  // namespace arena::load
