// The commands that need no server.

#include <csignal>

#include "tests/e2e/user.hpp"

namespace arena::test {
namespace {

using testing::HasSubstr;

TEST(Simulate, ReportsWindowsAndOneHashForAnyThreadCount) {
  const User user;
  const std::string words =
      "simulate --game chase --course classic --ships 130 --learner quick --ticks 2500 --window "
      "1000 --seed 3 --threads ";
  const json result = user(words + "1");
  ASSERT_EQ(result["windows"].size(), 3);
  EXPECT_EQ(result["windows"][2]["end_tick"], 2500);
  EXPECT_EQ(result["windows"][0]["scores"].size(), 130);
  EXPECT_GT(result["ship_ticks_per_second"], 0);
  EXPECT_EQ(user(words + "2")["hash"], result["hash"]);
  EXPECT_NE(user(words + "2 --freeze-at 1234")["hash"], result["hash"]);
}

TEST(Commands, NameEachMistakeInOneLine) {
  const User user;
  user.expect_refusal("simulate --ships many", "--ships: 'many' is not a whole number");
  user.expect_refusal("simulate --learner quik", "did you mean 'quick'?");
  user.expect_refusal("simulate --sips 3", "--sips");
  user.expect_refusal("simulate --course moon", "unknown course 'moon'");
  user.expect_refusal("eval ~/none.pilot", "No such file");
  user.expect_refusal("eval stock:ace --game lander", "made for 'chase' and can't play lander");
  user.expect_refusal("match stock:ace --game race", "takes 2 to 8 pilots");
  user.expect_refusal("login arena1://localhost:1/abc", "cut short");
  user.expect_refusal("watch --server localhost:port", "--server: the port");
}

TEST(Train, IsReproducibleFromItsFileAndNeverReplacesOneUnasked) {
  const User user;
  const json trained =
      user("train --game chase --course classic --seconds 0.3 --seed 8 --out ~/a.pilot");
  const json file = user("inspect ~/a.pilot");
  EXPECT_EQ(file["seed"], 8);
  EXPECT_EQ(file["hash"], trained["hash"]);
  EXPECT_THAT(contents(user.folder / "a.svg"), HasSubstr("<polyline"));
  const std::string again =
      "train --game chase --course classic --seed 8 --generations " + file["generations"].dump();
  user.expect_refusal(again + " --out ~/a.pilot", "exists; add --force");
  user(again + " --threads 1 --out ~/b.pilot");
  EXPECT_EQ(contents(user.folder / "a.pilot"), contents(user.folder / "b.pilot"));
}

TEST(Train, KeepsCheckpointsAndTheBestPilotWhenInterrupted) {
  const User user;
  Process training(
      user.command("train --course classic --seconds 1000 --threads 1 --out ~/a.pilot --json"));
  eventually([&] { return std::filesystem::exists(user.folder / "a.pilot"); });
  training.signal(SIGINT);
  EXPECT_EQ(training.wait(), 0);
  EXPECT_EQ(json::parse(training.output())["interrupted"], true);
  EXPECT_GE(user("eval ~/a.pilot")["mean"], 110);
}

TEST(Assemble, TakesANozzleFromEachModularPilot) {
  const User user;
  for (const std::string seed : {"1", "2"}) {
    user(fmt::format(
        "train --course classic --method modular --generations 10 --seed {0} --out ~/{0}.pilot",
        seed));
  }
  user("assemble ~/1.pilot ~/2.pilot ~/2.pilot ~/1.pilot --out ~/whole.pilot");
  EXPECT_GE(user("eval ~/whole.pilot")["mean"], 110);
  user.expect_refusal("assemble ~/1.pilot ~/2.pilot --out ~/x.pilot",
                      "one pilot for each of left, right");
  user.expect_refusal("assemble stock:ace --out ~/x.pilot", "not modular");
}

TEST(Match, RecordsAMatchThatCanBeVerified) {
  const User user;
  user("train --generations 5 --out ~/own.pilot");
  const json result =
      user("match stock:ace ~/own.pilot stock:ace --game race --seeds 4 --record ~/m.replay");
  EXPECT_EQ(result["matches"], 12);
  EXPECT_EQ(result["pilots"][1]["name"], "own");
  double shares = 0;
  for (const json& pilot : result["pilots"]) shares += pilot["win_share"].get<double>();
  EXPECT_NEAR(shares, 1, 1e-9);
  EXPECT_EQ(user("verify ~/m.replay ~/own.pilot")["verified"], true);
  user.expect_refusal("verify ~/m.replay", "none of the given pilots is 'own'");
}

}  // namespace
}  // namespace arena::test
