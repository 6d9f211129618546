#include "tests/load/regulars.hpp"

#include "client/connection/client.hpp"
#include "tests/load/soak_arenas.hpp"

namespace arena::load {

struct Regulars::Visit {
  static constexpr std::chrono::seconds kPatience{30};

  explicit Visit(Regulars& all)
      : random(all.random_.bits(), Purpose::start),
        leaving(Clock::now() + all.longest_stay_ * (1 + random.below(1000)) / 1000),
        client(all.loop_, random.below(5) == 0 ? all.secure_ : all.plain_,
               {.stage = [this](const Stage& stage) { arena = {stage.width, stage.height}; },
                .scene = [this](const Scene& scene) { look(scene); },
                .closed = [this](const std::string& reason) { failure = reason; }}) {
    client.request(watch_request(random.below(10) == 0 ? kLargeArena : kSmallArena,
                                 Region{{0, 0}, {1920, 1080}}));
  }

  void look(const Scene& scene) {
    if (!first_ms) first_ms = scene.time_ms;
    // A new view may bring the same scene again.
    if (std::exchange(last_ms, scene.time_ms) != scene.time_ms) ++frames;
    // It leaves only on a frame, so a stream that has stopped can't pass for a finished one.
    finished = Clock::now() > leaving;
    const Point spot{random.uniform(0, arena.x), random.uniform(0, arena.y)};
    if (random.below(100) == 0) {
      const Point half = arena * (0.5f / static_cast<float>(1 << random.below(6)));
      client.request(view_request({spot - half, spot + half}));
    }
    if (random.below(2000) == 0) {
      proto::ClientMessage request;
      request.mutable_place_target()->set_x(spot.x);
      request.mutable_place_target()->set_y(spot.y);
      client.request(request);
    }
  }

  Random random;
  Clock::time_point leaving;
  Point arena;
  std::optional<std::int64_t> first_ms;
  std::int64_t last_ms = -1;
  std::int64_t frames = 0;
  bool finished = false;
  std::optional<std::string> failure;
  Client client;
};

Regulars::Regulars(net::Loop& loop, const test::Server& server, int count,
                   Clock::duration longest_stay)
    : loop_(loop),
      plain_(server.as_spectator()),
      secure_(server.as_host()),
      count_(count),
      longest_stay_(longest_stay) {
  secure_.invite->token.clear();
}

Regulars::~Regulars() = default;

void Regulars::tend() {
  constexpr int kJoiningAtOnce = 10;
  see_off();
  for (int joined = 0; joined < kJoiningAtOnce && std::ssize(visits_) < count_; ++joined) {
    visits_.emplace_back(*this);
  }
}

void Regulars::dismiss() {
  for (Visit& visit : visits_) visit.leaving = std::min(visit.leaving, Clock::now());
  for (; !visits_.empty(); see_off()) run_for(loop_, std::chrono::milliseconds(50));
}

void Regulars::see_off() {
  visits_.remove_if([this, now = Clock::now()](Visit& visit) {
    if (!visit.finished && now > visit.leaving + Visit::kPatience) visit.failure = "no frame came";
    if (!visit.finished && !visit.failure) return false;
    ++tally_.visits;
    if (visit.failure) ++tally_.failures[*visit.failure];
    if (visit.first_ms) {
      tally_.frames_due += (visit.last_ms - *visit.first_ms) * kScenesPerSecond / 1000 + 1;
    }
    tally_.frames += visit.frames;
    return true;
  });
}

}  // namespace arena::load
