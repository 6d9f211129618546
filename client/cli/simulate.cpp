// arena simulate: learners without a server, as fast as the machine goes.

#include <numeric>

#include "client/cli/commands.hpp"
#include "client/cli/game_options.hpp"
#include "client/cli/progress.hpp"
#include "client/cli/report.hpp"
#include "common/core/limits.hpp"
#include "common/core/simd.hpp"
#include "common/match/match.hpp"

namespace arena::cli {
namespace {

// Between looks at the clock: long enough to keep nets in the cache, short enough for the bar.
constexpr Tick kShipTicksPerStride = 4'000'000;
constexpr Tick kFewestTicksPerStride = 256;
constexpr Tick kMostScores = 20'000'000;

struct SimulateOptions {
  GameOptions where;
  int ships = 1000;
  Learner learner = Learner::quick;
  std::string sensors;
  Tick ticks = 20'000;
  std::optional<Tick> freeze_at;
  std::optional<Tick> window;
  Report report;
};

struct Window {
  Tick end_tick;
  std::vector<std::int32_t> scores;
};

std::vector<Window> fly(Match& match, const SimulateOptions& options, Progress& progress) {
  const Tick window = options.window.value_or(options.ticks);
  const Tick stride = std::max(kFewestTicksPerStride, kShipTicksPerStride / options.ships);
  std::vector<Window> windows;
  // The running totals that spectators see, which go on from one episode to the next.
  const auto totals = [&match] { return match.scene().columns[Scene::kScore]; };
  std::vector<std::int32_t> before = totals();
  while (match.tick() < options.ticks) {
    const Tick now = match.tick();
    if (now == options.freeze_at) match.set_learning(false);
    const Tick window_end = std::min((now / window + 1) * window, options.ticks);
    const Tick next_freeze = options.freeze_at > now ? *options.freeze_at : kForever;
    match.advance(std::min({window_end, next_freeze, now + stride}) - now);
    progress.show(static_cast<double>(match.tick()) / static_cast<double>(options.ticks),
                  fmt::format("tick {}", match.tick()));
    if (match.tick() != window_end) continue;
    std::vector<std::int32_t> gained = totals();
    for (int ship = 0; ship < options.ships; ++ship) {
      gained[ship] -= std::exchange(before[ship], gained[ship]);
    }
    windows.push_back({window_end, std::move(gained)});
  }
  return windows;
}

void simulate(const SimulateOptions& options) {
  if (options.window && options.ticks / *options.window > kMostScores / options.ships) {
    throw Error("--window: that would report over {} scores; make it longer", kMostScores);
  }
  const ThreadLimit threads(options.where.threads);
  const GameInfo& game = options.where.game();
  Match match({&game,
               options.where.course,
               options.where.seed(),
               {newborn_squad(options.ships, options.learner, game, game.sensors(options.sensors))},
               {},
               0,
               options.where.drawing});
  std::optional<Progress> progress(std::in_place);
  const std::vector<Window> windows = fly(match, options, *progress);
  const double rate =
      static_cast<double>(options.ticks) * options.ships / progress->elapsed_seconds();
  progress.reset();

  const std::string hash = fmt::format("{:016x}", match.hash());
  Json object{{"hash", hash}, {"ship_ticks_per_second", rate}, {"simd", simd_target_name()}};
  std::vector<std::vector<std::string>> rows{{"end tick", "mean", "worst", "best"}};
  for (const auto& [end_tick, scores] : windows) {
    const double mean = std::accumulate(scores.begin(), scores.end(), 0.0) / options.ships;
    const auto [worst, best] = std::ranges::minmax(scores);
    rows.push_back({std::to_string(end_tick), fmt::format("{:.1f}", mean), std::to_string(worst),
                    std::to_string(best)});
    if (!options.report.wants_json()) continue;
    object["windows"].push_back({{"end_tick", end_tick}, {"mean", mean}, {"scores", scores}});
  }
  options.report.print(object, fmt::format("{}hash {}, {:.1f}M ship-ticks a second on {}",
                                           table(rows), hash, rate / 1e6, simd_target_name()));
}

}  // namespace

void add_simulate(Command program) {
  const auto options = std::make_shared<SimulateOptions>();
  Command command = program.subcommand("simulate", "Let ships learn, without a server");
  options->where.add_flags(command);
  command.number("--ships", options->ships, 1, limits::kShipsPerArena, "Each has its own net");
  command
      .value("--learner", "L", "classic, quick or modular",
             [options](const std::string& name) { options->learner = find_learner(name); })
      .default_text("quick");
  command.text("--sensors", "S", options->sensors, "A sensor set; by default the game's first");
  command.number("--ticks", options->ticks, 1, kForever, "How long to fly");
  command.number("--freeze-at", options->freeze_at, 0, kForever, "Stop learning at this tick");
  command.number("--window", options->window, 1, kForever,
                 "Report scores for every so many ticks; by default for the whole flight");
  options->report.add_flag(command);
  command.action([options] { simulate(*options); });
}

}  // namespace arena::cli
