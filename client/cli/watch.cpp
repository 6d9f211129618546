// arena watch: one or many spectators that decode and check every frame.

#include <unistd.h>

#include <list>

#include <sstream>
#include "client/cli/commands.hpp"
#include "client/cli/remote.hpp"
#include "client/cli/report.hpp"
#include "common/net/acceptor.hpp"

namespace arena::cli {
namespace {

constexpr int kMostSpectators = 10'000;
constexpr int kJoiningAtOnce = 64;  // more would overflow the server's queue of new connections
constexpr int kScoreboardRows = 10;

struct WatchOptions {
  ServerOptions where;
  std::string arena;
  std::optional<Region> view;
  std::optional<double> seconds;
  int spectators = 1;
  Report report;
};

// What all spectators of one run share.
struct Audience {
  net::Loop loop;
  std::optional<std::string> failure;
  int streaming = 0;
  bool interrupted = false;
  Stage stage;
  Sight scene;  // these two as the first spectator sees them
};

struct Spectator {
  Spectator(Audience& audience, const Destination& destination, const WatchOptions& options,
            bool first)
      : client(audience.loop, destination,
               {.stage =
                    [&audience, first](const Stage& stage) {
                      if (first) audience.stage = stage;
                    },
                .scene =
                    [this, &audience, first](const Sight& scene) {
                      if (!first_tick) ++audience.streaming;
                      first_tick = first_tick.value_or(scene.tick);
                      last_tick = scene.tick;
                      ships = scene.ships();
                      if (first) audience.scene = scene;
                    },
                .closed = [&audience](const std::string& reason) { audience.failure = reason; }}) {
    client.request(watch_request(options.arena, options.view),
                   [&audience](const proto::Reply& reply) {
                     if (!reply.refusal().empty()) audience.failure = reply.refusal();
                   });
  }

  std::optional<Tick> first_tick;
  Tick last_tick = 0;
  int ships = 0;
  Client client;
};

Region parse_view(const std::string& text) {
  std::vector<float> numbers;
  std::istringstream words(text);
  for (std::string word; std::getline(words, word, ',');) {
    numbers.push_back(parse_number(trimmed(word), numbers.size() < 2 ? -1e7f : 0, 1e7f));
  }
  if (numbers.size() != 4) throw Error("a view is four numbers: X,Y,W,H");
  return {{numbers[0], numbers[1]}, {numbers[0] + numbers[2], numbers[1] + numbers[3]}};
}

std::string scoreboard(const Stage& stage, const Sight& scene) {
  if (stage.ships() != scene.all_ships()) return {};
  std::vector<std::vector<std::string>> rows{{"id", "ship", "pilot", "state", stage.score_label}};
  for (const auto& [ship, score, status, rank] : scene.leaders(kScoreboardRows)) {
    rows.push_back({std::to_string(ship), stage.ship_name(ship), stage.squad(ship).pilot,
                    (status & Scene::kLearning) != 0 ? "learning" : "frozen",
                    std::to_string(score)});
  }
  return fmt::format("{}: {} ships, {:g} by {:g}, tick {}{}, spectators' targets: {}\n{}",
                     stage.arena, scene.all_ships(), stage.width, stage.height, scene.tick,
                     scene.paused ? " (paused)" : "", scene.targets.size(), table(rows));
}

void print_result(const WatchOptions& options, const Audience& audience,
                  const std::list<Spectator>& spectators) {
  Json object;
  const auto mean = [&](const char* key, const auto& measure) {
    double sum = 0;
    for (const Spectator& each : spectators) sum += static_cast<double>(measure(each));
    const double value = sum / static_cast<double>(spectators.size());
    object[key] = number(value);
    return value;
  };
  const double frames = mean("frames", [](auto& each) { return each.client.traffic().frames; });
  const double bytes = mean("bytes", [](auto& each) { return each.client.traffic().bytes; });
  const double ships = mean("ships", [](auto& each) { return each.ships; });
  mean("first_tick", [](auto& each) { return each.first_tick.value_or(0); });
  mean("last_tick", [](auto& each) { return each.last_tick; });
  const double resyncs = mean("resyncs", [](auto& each) { return each.client.traffic().resyncs; });
  object["spectators"] = spectators.size();
  const bool density = audience.scene.part && audience.scene.part->density;
  object["density"] = density;
  object["targets"] = Json::array();
  for (const Scene::Target& target : audience.scene.targets) {
    object["targets"].push_back({{"id", target.id},
                                 {"x", static_cast<float>(target.x) / kUnitsPerPixel},
                                 {"y", static_cast<float>(target.y) / kUnitsPerPixel},
                                 {"ships", target.ships}});
  }
  const std::string cost =
      fmt::format("{:.1f} KB a second, {}", bytes / frames * kScenesPerSecond / 1000,
                  density      ? "for the density of a view with too many ships"
                  : ships == 0 ? "with no ship in view"
                               : fmt::format("{:.2f} bytes a frame for each of {:g} ships",
                                             bytes / frames / ships, ships));
  options.report.print(
      object, fmt::format("{}{:g} frames checked, {:g} resyncs, {}",
                          scoreboard(audience.stage, audience.scene), frames, resyncs, cost));
}

void watch(const WatchOptions& options) {
  net::allow_many_connections();
  const Destination destination = options.where.destination();
  Audience audience;
  audience.loop.on_termination([&audience] { audience.interrupted = true; });
  const auto run_until = [&](const std::function<bool()>& done, net::Clock::duration timeout) {
    const bool finished = audience.loop.run_until(
        [&] { return audience.failure || audience.interrupted || done(); }, timeout);
    if (audience.failure) throw Error("{}", *audience.failure);
    return finished;
  };

  std::list<Spectator> spectators;
  while (std::ssize(spectators) < options.spectators) {
    for (int i = 0; i < kJoiningAtOnce && std::ssize(spectators) < options.spectators; ++i) {
      spectators.emplace_back(audience, destination, options, spectators.empty());
    }
    const auto all_streaming = [&] { return audience.streaming == std::ssize(spectators); };
    run_until(all_streaming, std::chrono::seconds(30));
    if (!all_streaming()) throw Error("no frame came from {}", destination.address.text());
  }

  const bool live_board = !options.report.wants_json() && isatty(STDOUT_FILENO) != 0;
  const auto end =
      net::Clock::now() + std::chrono::duration_cast<net::Clock::duration>(
                              std::chrono::duration<double>(options.seconds.value_or(1e9)));
  while (!audience.interrupted && net::Clock::now() < end) {
    const std::string board = live_board ? scoreboard(audience.stage, audience.scene) : "";
    fmt::print("{}", board);
    run_until([] { return false; }, std::min<net::Clock::duration>(end - net::Clock::now(),
                                                                   std::chrono::milliseconds(500)));
    if (!board.empty()) fmt::print("\x1b[{}F\x1b[J", std::ranges::count(board, '\n'));
  }
  print_result(options, audience, spectators);
}

}  // namespace

void add_watch(Command program) {
  const auto options = std::make_shared<WatchOptions>();
  Command command = program.subcommand("watch", "Watch an arena's scores, checking every frame");
  options->where.add_flag(command);
  command.text("--arena", "NAME", options->arena, "By default the server's first");
  command.value("--view", "X,Y,W,H", "In a large arena, get only this part of it, in pixels",
                [&view = options->view](const std::string& text) { view = parse_view(text); });
  command.number("--seconds", options->seconds, 0, 1e9, "How long; by default until Ctrl-C");
  command.number("--spectators", options->spectators, 1, kMostSpectators,
                 "Open this many sessions, and report their means");
  options->report.add_flag(command);
  command.action([options] { watch(*options); });
}

}  // namespace arena::cli
