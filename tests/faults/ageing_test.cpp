// A server that has been up for a long time.

#include <malloc.h>

#include <csignal>
#include <numeric>

#include "server/live/line_up.hpp"
#include "server/live/live_arena.hpp"
#include "tests/faults/requests.hpp"

namespace arena::test {
namespace {

constexpr std::int64_t kYearSeconds = 365LL * 24 * 3600;

// The sum of the best score that each ship has shown.
double play_two_minutes(const GameInfo& game, Tick first_tick) {
  LiveArena arena({.game = game.name, .ships = 12, .first_tick = first_tick}, 1);
  std::vector<std::int32_t> best(12, INT32_MIN);
  for (int scene = 1; scene <= 120 * kScenesPerSecond; ++scene) {
    arena.run_round();
    const Scene seen = arena.finish_scene(1000 * kYearSeconds + 50 * scene);
    std::ranges::transform(best, seen.columns[Scene::kScore], best.begin(), std::ranges::max);
  }
  EXPECT_EQ(arena.match().tick(), first_tick + Tick{120} * game.ticks_per_second);
  return std::accumulate(best.begin(), best.end(), 0.0);
}

TEST(Ageing, EveryGameScoresAfterAYearAsItDoesAtFirst) {
  for (const GameInfo& game : catalogue()) {
    const double young = play_two_minutes(game, 0);
    EXPECT_GT(young, 0) << game.name;
    EXPECT_NEAR(play_two_minutes(game, kYearSeconds * game.ticks_per_second), young, young / 3)
        << game.name;
  }
}

TEST(Ageing, EveryGameIsStreamedAndResumedAfterAYear) {
  const TempFolder folder;
  std::string settings;
  for (const GameInfo& game : catalogue()) {
    settings += fmt::format("[[arena]]\nname = '{0}'\ngame = '{0}'\nships = 4\nfirst_tick = {1}\n",
                            game.name, kYearSeconds * game.ticks_per_second);
  }
  Server server({"--config", folder.write("old.toml", settings)});
  const User spectator(server);
  std::map<std::string, Tick> last_ticks;
  for (const GameInfo& game : catalogue()) {
    last_ticks[game.name] = kYearSeconds * game.ticks_per_second;
    json seen;
    eventually([&] {
      seen = spectator("watch --seconds 0.3 --arena " + game.name);
      return seen["last_tick"] > seen["first_tick"];
    });
    const Tick first = seen["first_tick"];
    const Tick last = seen["last_tick"];
    EXPECT_GE(first, last_ticks[game.name]);
    EXPECT_LT(last, std::exchange(last_ticks[game.name], last) + 1'000'000);
  }
  EXPECT_GT(spectator("target 500 300")["target"], 0);
  server.restart(SIGTERM);
  for (const auto& [game, tick] : last_ticks)
    EXPECT_GE(spectator("watch --seconds 0 --arena " + game)["last_tick"], tick);
}

TEST(Ageing, AnArenaHoldsNoMoreMemoryAfterHours) {
  LiveArena arena({.ships = 2, .learner = "quick"}, 1);
  const auto bytes_after_minutes = [&](int minutes) {
    for (int scene = 0; scene < minutes * 60 * kScenesPerSecond; ++scene) {
      arena.run_round();
      arena.finish_scene(arena.time_ms() + 50);
    }
    return mallinfo2().uordblks;
  };
  const std::size_t early = bytes_after_minutes(10);
  EXPECT_LT(bytes_after_minutes(110), early + 16'000);
}

TEST(Ageing, TheFirstTickIsPartOfASignatureOnlyWhenItIsSet) {
  ArenaSettings settings{.ships = 2, .learner = "classic"};
  EXPECT_EQ(signature(settings),
            "33689b1bcccb34560779c7a6e5b1cd93274a4a6505e972256a5456951ab1652d");
  const std::string usual = signature(settings);
  settings.first_tick = 1;
  EXPECT_NE(signature(settings), usual);
}

}  // namespace
}  // namespace arena::test
