// What every game in the catalogue must do.

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "common/core/simd.hpp"
#include "common/match/state_visitors.hpp"
#include "common/match/threads.hpp"
#include "common/stock/stock.hpp"
#include "common/train/evaluation.hpp"
#include "common/wire/frame_codec.hpp"
#include "common/wire/stage_codec.hpp"
#include "proto/frame.pb.h"
#include "tests/games/golden.hpp"
#include "tests/support/pilots.hpp"

namespace arena::test {
namespace {

class Contract : public testing::TestWithParam<std::string> {
 protected:
  // Every learner and every packing, across a batch boundary.
  MatchSpec arena(const std::string& course = "") const {
    const SensorSet& first = game.channels.sensor_sets.front();
    const SensorSet& last = game.channels.sensor_sets.back();
    return {&game,
            course,
            7,
            {newborn_squad(21, Learner::classic, game, first),
             newborn_squad(19, Learner::quick, game, first),
             newborn_squad(11, Learner::modular, game, first),
             newborn_squad(5, Learner::quick, game, last),
             fixed_squad(13, {random_pilot(game, last.name, {9}, 1)}),
             fixed_squad(6, {random_pilot(game, "", {7}, 2), random_pilot(game, "", {7}, 3)})}};
  }

  MatchSpec episodes(const std::vector<std::uint64_t>& worlds, int seats) const {
    MatchSpec spec{&game, "", 0, {}, worlds};
    const std::string sensors = game.channels.sensor_sets.back().name;
    for (int seat = 0; seat < seats; ++seat) {
      spec.squads.push_back(
          fixed_squad(static_cast<int>(worlds.size()), {random_pilot(game, sensors, {8}, seat)}));
    }
    return spec;
  }

  std::uint64_t contract_hash() const {
    Hasher hasher;
    for (const Course& course : game.courses) {
      Match live(arena(course.name));
      live.advance(600);
      hasher.add(live.hash());
    }
    Match rated(episodes(episode_seeds(1, Purpose::evaluation, 11), game.fewest_seats));
    rated.play_out(game.episode_ticks);
    hasher.add(rated.hash());
    return hasher.value();
  }

  const GameInfo& game = find_game(GetParam());
};

TEST_P(Contract, OneHashOnEveryInstructionSetAndThreadCount) {
  const std::uint64_t golden = kGoldenHashes.contains(game.name) ? kGoldenHashes.at(game.name) : 0;
  const std::int64_t supported = hwy::SupportedTargets();
  int targets_run = 0;
  for (const std::int64_t target : {HWY_AVX2, HWY_SSE4, HWY_NEON, HWY_EMU128, HWY_SCALAR}) {
    if ((supported & target) == 0) continue;
    hwy::SetSupportedTargetsForTest(target);
    // Of the two plain C++ fallbacks, a compiler builds only one.
    if (simd_target() != target && target >= HWY_EMU128) continue;
    ASSERT_EQ(simd_target(), target);
    ++targets_run;
    for (const int threads : {1, 2}) {
      const ThreadLimit limit(threads);
      const std::uint64_t hash = contract_hash();
      EXPECT_EQ(hash, golden) << simd_target_name() << ", " << threads << " threads: 0x" << std::hex
                              << hash;
    }
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_GE(targets_run, 2);
}

TEST_P(Contract, HowTicksAreSplitAndWhoLooksMakesNoDifference) {
  Match whole(arena());
  whole.advance(500);
  Match pieces(arena());
  for (Random random(1, Purpose::start); pieces.tick() < 500;) {
    pieces.advance(std::min<Tick>(1 + random.below(20), 500 - pieces.tick()));
    pieces.scene();
    pieces.activations(random.below(pieces.ships()));
  }
  EXPECT_EQ(pieces.hash(), whole.hash());
}

TEST_P(Contract, AWorldPlaysTheSameAloneAndInABatch) {
  for (const int seats : {game.fewest_seats, game.most_seats}) {
    const int count = std::min(11, kBatchShips / seats);
    const auto seeds = episode_seeds(3, Purpose::evaluation, count);
    Match batch(episodes(seeds, seats));
    batch.play_out(game.episode_ticks);
    for (const int world : {0, count / 2, count - 1}) {
      Match alone(episodes({seeds[world]}, seats));
      alone.play_out(game.episode_ticks);
      for (int seat = 0; seat < seats; ++seat) {
        EXPECT_EQ(alone.game().outcome(seat).score,
                  batch.game().outcome(seat * count + world).score);
        EXPECT_EQ(alone.game().outcome(seat).fitness,
                  batch.game().outcome(seat * count + world).fitness);
      }
    }
  }
}

TEST_P(Contract, ARestartedWorldPlaysAsInANewMatch) {
  constexpr int kWorlds = 5;
  constexpr int kWorld = 3;
  Match used(episodes(episode_seeds(4, Purpose::evaluation, kWorlds), game.fewest_seats));
  used.advance(500);
  const std::uint64_t before = used.hash();
  if (!used.restart_world(kWorld, 77)) {
    EXPECT_EQ(used.hash(), before);
    used.play_out(game.episode_ticks);
    EXPECT_FALSE(used.game().outcome(kWorld).ended) << "a game that ends early should restart";
    return;
  }
  Match fresh(episodes({77}, game.fewest_seats));
  while (fresh.tick() < game.episode_ticks && !fresh.game().over()) {
    ASSERT_EQ(used.senses(kWorld), fresh.senses(0)) << "tick " << fresh.tick();
    for (Match* match : {&used, &fresh}) match->advance(20);
    const Outcome outcome = used.game().outcome(kWorld);
    ASSERT_EQ(outcome.score, fresh.game().outcome(0).score);
    ASSERT_EQ(outcome.fitness, fresh.game().outcome(0).fitness);
    ASSERT_EQ(outcome.ended, fresh.game().over());
  }
}

// A crew of sixteen is packed anew as it freezes and thaws, and crews of two are not.
TEST_P(Contract, HowFrozenNetsArePackedMakesNoDifference) {
  const auto hash_in_crews_of = [&](int ships) {
    const Squad squad =
        newborn_squad(ships, Learner::quick, game, game.channels.sensor_sets.back());
    Match match({&game, "", 3, std::vector(16 / ships, squad)});
    for (const bool learning : {true, false, true}) {
      match.set_learning(learning);
      match.advance(50);
    }
    return match.hash();
  };
  EXPECT_EQ(hash_in_crews_of(16), hash_in_crews_of(2));
}

TEST_P(Contract, ASavedArenaGoesOnExactly) {
  Match original(arena());
  original.advance(300);
  original.reset(false);
  const Stage stage = original.stage();
  if (stage.accepts_targets) original.place_target({{stage.width / 2, stage.height / 2}});
  original.advance(101);
  std::string saved;
  SaveVisitor save(saved);
  original.visit_state(save);

  Match restored(arena());
  RestoreVisitor restore(saved);
  restored.visit_state(restore);
  EXPECT_TRUE(restore.finished());
  original.advance(700);
  restored.advance(700);
  EXPECT_EQ(restored.hash(), original.hash());
}

TEST_P(Contract, ShipsComeAndGoWithoutDisturbingTheOthers) {
  Match match(arena());
  match.advance(200);
  const Point first = match.scene().position(0);
  const Pilot learner = match.pilot(45);
  match.add_squad(fixed_squad(3, {random_pilot(game, "", {4}, 9)}));
  match.remove_squad(1);
  EXPECT_EQ(match.ships(), 75 + 3 - 19);
  EXPECT_EQ(match.scene().position(0), first);
  EXPECT_EQ(match.pilot(45 - 19), learner);
  EXPECT_TRUE(match.learning(45 - 19));
  match.advance(200);
  EXPECT_EQ(match.pilot(match.ships() - 1).weights, random_pilot(game, "", {4}, 9).weights);
}

TEST_P(Contract, SpectatorsCanBeShownEveryScene) {
  std::vector<MatchSpec> specs{episodes({5}, game.fewest_seats),
                               {&game, "", 1, {fixed_squad(1, {idle_pilot(game)})}}};
  for (const Course& course : game.courses) specs.push_back(arena(course.name));
  for (const MatchSpec& spec : specs) {
    Match match(spec);
    Stage stage = match.stage();
    stage.squads = {{match.ships()}};
    proto::Stage message;
    write_stage(stage, message);
    stage = read_stage(message);
    EXPECT_FALSE(stage.keys.empty());
    for (const Stage::Key& key : stage.keys)
      EXPECT_LT(key.action, std::ssize(game.channels.actions));

    FrameEncoder encoder;
    FrameDecoder decoder;
    for (int scene = 0; scene < 120; ++scene) {
      match.advance_scene();
      encoder.push(match.scene());
      proto::Frame frame;
      encoder.has_delta() ? encoder.write_delta(frame) : encoder.write_keyframe(frame);
      ASSERT_TRUE(decoder.decode(frame) == encoder.scene()) << "scene " << scene;
      check_scene(stage, encoder.scene());
      for (const float value : match.senses(0)) ASSERT_TRUE(std::isfinite(value));
    }
  }
}

TEST_P(Contract, DoingNothingLosesToEveryStockPilot) {
  const Pilot idle = idle_pilot(game);
  const Trial trial{
      &game, "", game.episode_ticks, episode_seeds(2, Purpose::evaluation, 16), {idle}};
  const double nothing = summarise(fly_trial(trial, {&idle, 1}).front()).mean;
  EXPECT_GE(stock_for(game.name).size(), 2);
  for (const StockPilot* stock : stock_for(game.name)) {
    const Summary summary = summarise(fly_trial(trial, {&stock->file.pilot, 1}).front());
    EXPECT_GT(summary.mean, nothing) << stock->name;
    if (game.most_seats > 1) {
      EXPECT_GT(summary.success_rate, 0.5) << stock->name;
    }
  }
}

std::vector<std::string> game_names() {
  std::vector<std::string> names;
  for (const GameInfo& game : catalogue()) names.push_back(game.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Catalogue, Contract, testing::ValuesIn(game_names()),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace arena::test
