// How soon a crowd's snapshots arrive, and how soon a placed target shows in them.

#include <algorithm>

#include "client/connection/client.hpp"
#include "common/core/error.hpp"
#include "common/core/random.hpp"
#include "tests/load/audience.hpp"
#include "tests/load/scenarios.hpp"

namespace arena::load {
namespace {

constexpr std::chrono::seconds kLongestWait{2};

struct CrowdServer : test::Server {
  CrowdServer() : Server({"--ships", std::to_string(kCrowdShips), "--learner", "quick"}) {
    await_settled_ladders(*this);
  }
};

// Whatever never came counts as having taken the longest wait.
Figures spread(std::vector<double> delays_ms, std::size_t expected) {
  const auto missing = static_cast<double>(expected - delays_ms.size());
  delays_ms.resize(expected, 1000 * to_seconds(kLongestWait));
  return {{"samples", expected},
          {"missing", missing},
          {"median_ms", quantile(delays_ms, 0.5)},
          {"p99_ms", quantile(delays_ms, 0.99)},
          {"worst_ms", quantile(delays_ms, 1)}};
}

// A spectator who places targets, and times each until a frame has it or its capture.
class Placer {
 public:
  Placer(net::Loop& loop, const test::Server& server, std::vector<double>& delays_ms)
      : delays_ms_(delays_ms),
        client_(loop, server.as_spectator(),
                {.scene = [this](const Scene& scene) { look(scene); },
                 .closed = [](const std::string& reason) { throw Error("{}", reason); }}) {
    client_.request(watch_request(""));
  }

  // It knows a target by its spot. One that loses its ships to the next ends unseen, so each has
  // a ship of its own.
  void place(Point at, int ship) {
    proto::ClientMessage request;
    request.mutable_place_target()->set_x(at.x);
    request.mutable_place_target()->set_y(at.y);
    request.mutable_place_target()->set_ship(ship);
    unseen_[{to_units(at.x), to_units(at.y)}] = Clock::now();
    client_.request(request, [](const proto::Reply& reply) {
      if (!reply.refusal().empty()) throw Error("a target was refused: {}", reply.refusal());
    });
  }

 private:
  void look(const Scene& scene) {
    const auto notice = [this](const auto& spot) {
      if (const auto placed = unseen_.extract({spot.x, spot.y})) {
        delays_ms_.push_back(1000 * to_seconds(Clock::now() - placed.mapped()));
      }
    };
    std::ranges::for_each(scene.targets, notice);
    std::ranges::for_each(scene.arrivals, notice);
  }

  std::vector<double>& delays_ms_;
  std::map<std::pair<int, int>, Clock::time_point> unseen_;
  Client client_;
};

}  // namespace

// A frame is stamped with when it was due, on a clock that started with the server. The frame that
// reaches a lone spectator soonest gives that start, to within the time of one step.
Figures measure_lateness(Size size) {
  const CrowdServer server;
  net::Loop loop;
  proto::ServerMessage message;
  const auto due = [&](std::string_view bytes) -> std::optional<std::chrono::milliseconds> {
    message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
    if (!message.has_frame()) return {};
    return std::chrono::milliseconds(message.frame().time_ms());
  };
  auto start = Clock::time_point::max();
  {
    Audience lone(loop, venue_of(server), 1);
    lone.on_message = [&](std::string_view bytes) {
      if (const auto time = due(bytes)) start = std::min(start, Clock::now() - *time);
    };
    lone.await_messages_each(2 * kScenesPerSecond);
  }

  Audience crowd(loop, venue_of(server), size.spectators);
  const Clock::time_point from = Clock::now() + std::chrono::seconds(1);
  const Clock::time_point until = from + std::chrono::seconds(size.seconds);
  const std::size_t expected = std::size_t{kScenesPerSecond} * size.seconds * size.spectators;
  std::vector<double> delays_ms;
  delays_ms.reserve(expected);
  crowd.on_message = [&](std::string_view bytes) {
    const auto time = due(bytes);
    if (!time || start + *time < from || start + *time >= until) return;
    delays_ms.push_back(1000 * to_seconds(Clock::now() - (start + *time)));
  };
  loop.run_until([&] { return delays_ms.size() == expected; }, until + kLongestWait - Clock::now());
  return spread(std::move(delays_ms), expected);
}

Figures measure_response(Size size) {
  constexpr int kPlacers = 10;
  constexpr int kTargetsPerSecond = 40;
  const CrowdServer server;
  net::Loop loop;
  std::vector<double> delays_ms;
  std::list<Placer> placers;
  // They join among the crowd, so that they are neither all first nor all last to be sent to.
  std::list<Audience> crowd;
  for (int placer = 0; placer < kPlacers; ++placer) {
    placers.emplace_back(loop, server, delays_ms);
    crowd.emplace_back(loop, venue_of(server), std::max(size.spectators / kPlacers - 1, 1));
  }
  Random random(1, Purpose::start);
  const int targets = kTargetsPerSecond * size.seconds;
  for (int target = 0; target < targets; ++target) {
    // At random moments, so that they meet every phase of the server's step.
    run_for(loop, std::chrono::microseconds(random.below(2'000'000 / kTargetsPerSecond)));
    placers.front().place({random.uniform(100, 2500), random.uniform(100, 2500)},
                          target % kCrowdShips);
    placers.splice(placers.end(), placers, placers.begin());
  }
  loop.run_until([&] { return std::ssize(delays_ms) == targets; }, kLongestWait);
  return spread(delays_ms, targets);
}

}  // namespace arena::load
