#include "common/train/training.hpp"

#include <set>

#include "common/match/threads.hpp"
#include "common/stock/stock.hpp"
#include "common/train/personalities.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/pilots.hpp"

namespace arena::test {
namespace {

TrainingPlan chase_plan(const std::string& method) {
  const GameInfo& chase = find_game("chase");
  TrainingPlan plan{.game = &chase, .course = "classic", .seed = 11, .settings = chase.training};
  plan.settings.method = method;
  if (method != "es" && method != "ga") plan.settings.sensors = "coarse";
  return plan;
}

Pilot train(const TrainingPlan& plan, int generations) {
  Training training(plan);
  for (int i = 0; i < generations; ++i) training.run_generation();
  training.finish();
  return training.champion();
}

Trial unseen(int episodes) {
  return {&find_game("chase"), "classic", 10'000, episode_seeds(5, Purpose::evaluation, episodes)};
}

double unseen_score(const Pilot& pilot) {
  return summarise(fly_trial(unseen(256), {&pilot, 1}).front()).mean;
}

TEST(Training, EveryMethodMakesAGoodPilot) {
  EXPECT_GE(unseen_score(train(chase_plan("es"), 200)), 117);
  EXPECT_GE(unseen_score(train(chase_plan("ga"), 200)), 116);
  EXPECT_GE(unseen_score(train(chase_plan("quick"), 20)), 114);
  EXPECT_GE(unseen_score(train(chase_plan("modular"), 20)), 110);
  EXPECT_GE(unseen_score(train(chase_plan("classic"), 40)), 80);
}

TEST(Training, EveryMethodRunsEveryGameTheSameOnOneThreadAndTwo) {
  for (const GameInfo& game : catalogue()) {
    for (const std::string& method : training_methods()) {
      TrainingPlan plan{.game = &game, .seed = 1, .settings = game.training};
      plan.settings.method = method;
      plan.settings.population = 40;
      plan.settings.episodes = 2;
      plan.settings.episode_ticks = 100;
      const auto hash_on = [&](int threads) {
        const ThreadLimit limit(threads);
        const Pilot pilot = train(plan, 1);
        check_pilot(pilot);
        return content_hash(pilot);
      };
      EXPECT_EQ(hash_on(1), hash_on(2)) << game.name << " by " << method;
    }
  }
}

TEST(Training, ALearnersFileResumesExactly) {
  for (const char* learner : {"classic", "quick", "modular"}) {
    TrainingPlan plan = chase_plan(learner);
    const Pilot straight = train(plan, 5);
    plan.start = decode_pilot(encode_pilot({"chase", train(plan, 2)})).pilot;
    plan.first_generation = 2;
    EXPECT_NE(*plan.start, straight) << learner;
    EXPECT_EQ(train(plan, 3), straight) << learner;
  }
}

TEST(Training, TheStockAceIsMadeAgainBitForBit) {
  const PilotFile ace = load_pilot("stock:ace");
  TrainingPlan plan = chase_plan(ace.origin.method);
  plan.seed = ace.origin.seed;
  EXPECT_EQ(content_hash(train(plan, ace.origin.generations)), content_hash(ace.pilot));
}

TEST(Evaluation, NeverUsesASeedOfTraining) {
  std::set<std::uint64_t> seeds;
  for (const Purpose purpose : {Purpose::training, Purpose::validation, Purpose::evaluation}) {
    for (const std::uint64_t seed : episode_seeds(1, purpose, 100)) seeds.insert(seed);
  }
  EXPECT_EQ(seeds.size(), 300);
}

TEST(Evaluation, GivesStudentsInterval) {
  const Summary summary = summarise(std::vector<Outcome>{{2}, {4}, {4}, {4}, {5}, {5}, {7}, {9}});
  EXPECT_EQ(summary.mean, 5);
  EXPECT_NEAR(summary.margin, 1.7875, 0.005);
}

TEST(Style, MeasuresADrawnPath) {
  StyleMeter meter;
  Scene scene;
  for (auto& column : scene.columns) column.resize(1);
  scene.columns[Scene::kGoalX][0] = to_units(80);
  scene.columns[Scene::kNozzles][0] = 0b1111;
  // To the right along two sides of a 3-4-5 triangle, whose corner hangs 30 below the line.
  for (int step = 0; step <= 20; ++step) {
    scene.columns[Scene::kX][0] = to_units(4.0f * static_cast<float>(step));
    scene.columns[Scene::kY][0] = to_units(30 - 3.0f * static_cast<float>(std::abs(step - 10)));
    meter.see(scene, 0);
  }
  using testing::DoubleNear;
  EXPECT_THAT(meter.style(),
              testing::ElementsAre(DoubleNear(0.8, 1e-5), 0, DoubleNear(0, 1e-5), DoubleNear(70, 4),
                                   0.5, DoubleNear(15, 1e-4), DoubleNear(15, 1e-4)));
}

TEST(Personalities, AreAllCompetentAndCanBeToldApart) {
  PersonalitySearch search(chase_plan("es"), 8);
  while (search.generation() < 100) search.run_generation();
  for (const Personality& each : search.personalities()) EXPECT_GE(unseen_score(each.pilot), 90);
  EXPECT_GE(identification_rate(unseen(16), search.personalities()), 0.8);
}

}  // namespace
}  // namespace arena::test
