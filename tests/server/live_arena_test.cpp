#include "common/core/limits.hpp"
#include "common/stock/stock.hpp"
#include "server/live/checkpoint.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/pilots.hpp"

namespace arena::test {
namespace {

const Account kAda{proto::ENTRANT, 1, "Ada"};
const Account kBo{proto::ENTRANT, 2, "Bo"};

Guest guest_of(const Account& owner, const std::string& name, int ships = 1) {
  return {.name = name,
          .ships = ships,
          .file = load_pilot("stock:hopper"),
          .owner = owner.id,
          .hidden = true};
}

// Every write is done at once.
struct MemoryShelf final : Shelf {
  std::optional<std::string> part(int number) override {
    return whole.contains(number) ? std::optional(whole[number]) : std::nullopt;
  }
  std::optional<Launches> launches() override { return std::nullopt; }
  Writing put_part(int number, std::string bytes) override {
    draft[number] = std::move(bytes);
    return {};
  }
  Writing complete(int number, std::string bytes, std::string header) override {
    draft[0] = std::move(header);
    draft[number] = std::move(bytes);
    whole = {draft.begin(), draft.upper_bound(number)};
    return {};
  }
  Writing put_launches(Launches) override { return {}; }

  std::map<int, std::string> draft;
  std::map<int, std::string> whole;
};

Scene run(LiveArena& arena, int scenes) {
  Scene scene;
  for (int i = 0; i < scenes; ++i) {
    arena.run_round();
    scene = arena.finish_scene(arena.time_ms() + 50);
  }
  return scene;
}

TEST(LiveArena, TheDefaultMixesLearningFrozenAndStockShips) {
  LiveArena arena({}, 1);
  std::map<std::string, int> ships;
  for (const Stage::Squad& squad : arena.stage()->squads) ships[squad.pilot] += squad.ships;
  EXPECT_EQ(ships, (std::map<std::string, int>{{"quick", 12},
                                               {"classic", 12},
                                               {"quick, practised", 3},
                                               {"classic, practised", 3},
                                               {"stock", 6}}));
  const Scene scene = run(arena, 1200);
  EXPECT_EQ(std::ranges::count(scene.columns[Scene::kStatus], Scene::kLearning), 24);
  EXPECT_GT(std::ranges::min(std::span(scene.columns[Scene::kScore]).subspan(24)), 20);
  const std::vector<float> curve = arena.curves().curve(35);
  ASSERT_EQ(curve.size(), 7);
  EXPECT_GT(std::ranges::min(curve), 10);
}

TEST(LiveArena, GoesOnExactlyFromACheckpointWithItsGuestsAndPopulation) {
  for (const ArenaSettings& settings :
       {ArenaSettings{.ships = 700, .learner = "quick"}, {.evolve = true, .ships = 8}}) {
    LiveArena original(settings, 5);
    original.guests().launch(guest_of(kAda, "one", 2), true);
    original.guests().launch(guest_of(kAda, "two"), false);
    original.guests().update([](Guest& guest) { guest.name = "renamed alike"; });
    original.place_target({{300, 300}});
    run(original, 140);
    MemoryShelf shelf;
    Checkpointer(original, shelf).take_now();
    const auto resumed = resume_arena(settings, shelf);
    run(original, 140);
    run(*resumed, 140);
    EXPECT_EQ(resumed->match().hash(), original.match().hash());
    EXPECT_REFUSED(resumed->save_ship(resumed->match().ships() - 1, kBo), "private");
  }
}

TEST(LiveArena, IsCheckpointedAtLeastEveryThirtySeconds) {
  LiveArena arena({.ships = 3}, 1);
  MemoryShelf shelf;
  Checkpointer checkpointer(arena, shelf);
  int taken = 0;
  for (std::int64_t last_ms = 0; arena.time_ms() < 100'000; run(arena, 1)) {
    checkpointer.work();
    if (!std::exchange(shelf.whole, {}).empty()) {
      last_ms = arena.time_ms();
      ++taken;
    }
    ASSERT_LT(arena.time_ms() - last_ms, 30'000);
  }
  EXPECT_LE(taken, 6);
}

TEST(LiveArena, GuestsThatComeAndGoDontHoldUpALargeCheckpoint) {
  const ArenaSettings settings{.ships = 3000, .learner = "quick"};
  LiveArena arena(settings, 1);
  MemoryShelf shelf;
  Checkpointer checkpointer(arena, shelf);
  for (int step = 0; step < 20 && shelf.whole.empty(); ++step) {
    arena.guests().launch(guest_of(kAda, "restless", 1 + step % 2), false);
    checkpointer.work();
  }
  ASSERT_GT(shelf.whole.size(), 5);
  EXPECT_EQ(resume_arena(settings, shelf)->match().hash(), arena.match().hash());
}

TEST(LiveArena, GuestsBelongToTheirOwners) {
  LiveArena arena({.ships = 2}, 1);
  arena.guests().launch(guest_of(kAda, "one", 5), false);
  arena.guests().launch(guest_of(kBo, "two"), false);
  arena.guests().launch(guest_of(kAda, "ONE", 3), false);
  EXPECT_EQ(run(arena, 1).ships(), 6);
  EXPECT_EQ(arena.stage()->ship_name(2), "two");
  EXPECT_REFUSED(arena.guests().launch(guest_of(kAda, "more", limits::kShipsPerEntrant), false),
                 "ships for each entrant");
  EXPECT_REFUSED(arena.guests().recall("two", kAda), "nothing named");
  EXPECT_REFUSED(arena.save_ship(2, kAda), "private");
  EXPECT_EQ(arena.save_ship(2, kBo).pilot.weights, load_pilot("stock:hopper").pilot.weights);
  arena.guests().recall("two", kBo);
  EXPECT_EQ(run(arena, 1).ships(), 5);
}

TEST(LiveArena, LaunchedShipsMayCostOnlySoMuchInATick) {
  LiveArena arena({.ships = 2}, 1);
  const auto launch = [&](OwnerId owner, int ships, Learner learner, bool learning) {
    Guest guest = guest_of({proto::ENTRANT, owner}, "large", ships);
    guest.file.pilot = random_pilot(find_game("chase"), "", {480, 480}, 1);
    guest.file.pilot.design.learner = learner;
    arena.guests().launch(guest, learning);
  };
  EXPECT_REFUSED(launch(1, 1, Learner::classic, true), "the limit is 2000000 for each entrant");
  for (const OwnerId owner : {1, 2, 3, 4}) launch(owner, 1, Learner::classic, false);
  EXPECT_REFUSED(launch(5, 1, Learner::classic, false), "8000000 multiplications a tick for all");
  launch(1, 8, Learner::quick, true);
  launch(2, 7, Learner::quick, true);
  EXPECT_REFUSED(launch(3, 8, Learner::quick, true), "4000000 weights for all entrants");
  launch(kHostOwner, 9, Learner::classic, true);
}

TEST(LiveArena, AShipFlownByHandHoldsItsLastActionAndIsThenFreed) {
  LiveArena arena({.course = "classic", .ships = 1}, 1);
  arena.guests().launch(guest_of(kBo, "before"), false);
  arena.guests().board(7, kAda, 0);
  arena.guests().steer(7, {1, 0, 0, 0}, 0);
  arena.guests().recall("before", kBo);
  EXPECT_REFUSED(arena.guests().steer(8, {1}, 0), "board one first");
  EXPECT_REFUSED(arena.guests().steer(7, {NAN}, 0), "not a finite");
  const Scene flying = run(arena, 60);
  EXPECT_EQ(flying.columns[Scene::kStatus][1], Scene::kDriven);
  EXPECT_GT(flying.position(1).x, 550);
  EXPECT_EQ(run(arena, 50).ships(), 1);
}

TEST(LiveArena, APopulationEvolvesAndItsChampionCanBeSaved) {
  LiveArena arena({.course = "classic", .evolve = true}, 1);
  const auto score_of = [&](const Pilot& pilot) {
    Match match({arena.match().spec().game, "classic", 1, {fixed_squad(1, {pilot})}});
    match.advance(10'000);
    return match.scores()[0];
  };
  EXPECT_LT(score_of(arena.save_ship({}, {}).pilot), 20);
  EXPECT_THAT(run(arena, 125 * 30).caption, testing::StartsWith("Generation 31 · best "));
  EXPECT_GT(score_of(arena.save_ship({}, {}).pilot), 80);
  EXPECT_REFUSED(arena.set_learning(true, {}), "evolve");
}

TEST(LiveArena, SaysWhenItFallsBehind) {
  LiveArena arena({.ships = 1}, 1);
  Scene scene;
  for (int step = 0; step < 30; ++step) {
    arena.run_round();
    scene = arena.finish_scene(100 * step);
  }
  EXPECT_EQ(scene.pace_percent, 50);
  EXPECT_EQ(run(arena, 90).pace_percent, 100);
}

}  // namespace
}  // namespace arena::test
