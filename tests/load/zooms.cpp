// A large live arena, with a 16:9 spectator at each zoom from all of it down to one ship.

#include <cmath>
#include <list>

#include "client/connection/client.hpp"
#include "common/core/error.hpp"
#include "tests/load/scenarios.hpp"

namespace arena::load {
namespace {

constexpr float kClosestWidth = 480;
// Fine enough to come near the widest view that still has every ship, which costs the most.
constexpr float kZoomStep = 1.25f;

Region view_around(Point centre, float width) {
  const Point half{width / 2, width * 9 / 32};
  return {centre - half, centre + half};
}

struct Zoom {
  Zoom(net::Loop& loop, const test::Server& server, std::string its_name, Region view)
      : name(std::move(its_name)),
        client(loop, server.as_spectator(),
               {.stage = [this](const Stage& stage) { arena = {stage.width, stage.height}; },
                .scene = [this](const Sight& sight) { look(sight); },
                .closed = [](const std::string& reason) { throw Error("{}", reason); }}) {
    client.request(watch_request("", view));
  }

  // With the inspector open and the view on the ship, as in the viewer.
  void follow(int ship) {
    proto::ClientMessage request;
    request.mutable_follow()->set_ship(ship);
    client.request(request);
    followed = ship;
  }

  void look(const Sight& sight) {
    last = {Clock::now(), sight.tick, client.traffic()};
    ships = sight.ships();
    if (const auto row = followed ? sight.row(*followed) : std::nullopt) {
      client.request(view_request(view_around(sight.position(*row), kClosestWidth)));
    }
  }

  double ticks_per_second() const {
    return static_cast<double>(last.tick - first.tick) / to_seconds(last.time - first.time);
  }

  // At the full rate of frames, so that an overloaded server doesn't pass for a thrifty one.
  double bytes_per_second() const {
    return static_cast<double>(last.traffic.bytes - first.traffic.bytes) * kScenesPerSecond /
           static_cast<double>(last.traffic.frames - first.traffic.frames);
  }

  struct Reading {
    Clock::time_point time;
    Tick tick = 0;
    Client::Traffic traffic;
  };

  std::string name;
  Point arena;
  std::optional<int> followed;
  Reading first;
  Reading last;
  int ships = 0;
  Client client;
};

}  // namespace

Figures measure_zooms(int ships, int seconds) {
  test::Server server({"--ships", std::to_string(ships), "--learner", "quick"});
  await_settled_ladders(server);
  net::Loop loop;
  std::list<Zoom> zooms;
  Zoom& follower = zooms.emplace_back(loop, server, "following", view_around({}, kClosestWidth));
  const auto streaming = [](const Zoom& zoom) { return zoom.client.traffic().frames > 0; };
  const auto await_streams = [&] {
    if (!loop.run_until([&] { return std::ranges::all_of(zooms, streaming); },
                        std::chrono::minutes(1))) {
      throw Error("no frame came");
    }
  };
  await_streams();
  follower.follow(ships / 2);
  const Point arena = follower.arena;
  for (int step = 0;; ++step) {
    const float width = arena.x / std::pow(kZoomStep, static_cast<float>(step));
    if (width < kClosestWidth) break;
    // Apart from each other, so that they share few tiles.
    const float across = std::fmod(static_cast<float>(step) * 0.618f, 1.f) - 0.5f;
    const Point centre = arena * (0.5f + across * (1 - width / arena.x));
    zooms.emplace_back(loop, server, fmt::format("{:06.0f}", width), view_around(centre, width));
  }
  await_streams();
  run_for(loop, std::chrono::seconds(3));

  for (Zoom& zoom : zooms) zoom.first = zoom.last;
  const pid_t process = server.process().id();
  const double cpu_before = cpu_seconds(process);
  run_for(loop, std::chrono::seconds(seconds));
  Figures figures{{"cores", (cpu_seconds(process) - cpu_before) / seconds},
                  {"memory_bytes", memory_bytes(process)},
                  {"ticks_per_second", follower.ticks_per_second()}};
  for (const Zoom& zoom : zooms) {
    figures["bytes_per_second_" + zoom.name] = zoom.bytes_per_second();
    figures["ships_" + zoom.name] = zoom.ships;
  }
  return figures;
}

}  // namespace arena::load
