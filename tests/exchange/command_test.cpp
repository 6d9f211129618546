// arena import and arena export, as a user runs them.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "common/core/files.hpp"
#include "common/core/limits.hpp"
#include "tests/support/process.hpp"

namespace arena::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

struct ExchangeCommands : testing::Test {
  static Finished arena(Arguments arguments) {
    arguments.insert(arguments.begin(), program("arena"));
    return run(arguments);
  }
  static Json report(Arguments arguments) {
    arguments.emplace_back("--json");
    const Finished outcome = arena(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return Json::parse(outcome.output);
  }
  static Json evaluate(const std::string& pilot) {
    return report({"eval", pilot, "--game", "chase", "--course", "classic", "--episodes", "256"});
  }
  static void expect_failure(const Arguments& arguments, const std::string& cause) {
    const Finished outcome = arena(arguments);
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.errors, HasSubstr(cause));
    EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1);
  }

  const TempFolder folder;
  const std::string pilot = folder / "a.pilot";
  const std::string model = data_file("onnx/torch_relu.onnx");
};

TEST_F(ExchangeCommands, RealExportsScoreAsTheyDidWhereTheyWereTrained) {
  const Json scores = Json::parse(read_file(data_file("onnx/scores.json"), limits::kOnnxBytes));
  ASSERT_EQ(scores.size(), 2);
  for (const auto& [name, score] : scores.items()) {
    report({"import", data_file("onnx/" + name), "--game", "chase", "--out", pilot, "--force"});
    EXPECT_NEAR(evaluate(pilot)["mean"].get<double>(), score.get<double>(), 3) << name;
  }
}

TEST_F(ExchangeCommands, AnExportedPilotComesBackAndFliesTheSame) {
  const Json first = report({"import", model, "--game", "chase", "--out", pilot, "--decision-ticks",
                             "4", "--inputs", "target_dx,target_dy,vx,vy,y,x"});
  EXPECT_EQ(first["inputs"][4], "y");
  EXPECT_EQ(report({"export", pilot, "--out", folder / "a.onnx"})["decision_ticks"], 4);
  const Json second =
      report({"import", folder / "a.onnx", "--game", "chase", "--out", folder / "b.pilot"});
  EXPECT_EQ(second["hash"], first["hash"]);
}

TEST_F(ExchangeCommands, TheEndingChoosesTheFormat) {
  report({"import", model, "--game", "chase", "--out", pilot});
  EXPECT_THAT(arena({"export", pilot, "--out", folder / "my-ace.h"}).output,
              HasSubstr("my_ace_tick"));
  EXPECT_THAT(read_file(folder / "my-ace.h", limits::kOnnxBytes), HasSubstr("void my_ace_tick("));
  expect_failure({"export", pilot, "--out", folder / "a.txt"}, "must end in .onnx");
  expect_failure({"export", pilot, "--out", folder / "my-ace.h"}, "add --force");
}

TEST_F(ExchangeCommands, ARefusedModelLeavesNoFile) {
  std::filesystem::copy(model, folder.path());
  expect_failure({"import", folder / "torch_relu.onnx", "--game", "chase", "--out", pilot},
                 "can't read 'torch_relu.onnx.data' beside the model");
  expect_failure({"import", model, "--game", "chase", "--sensors", "coarse", "--out", pilot},
                 "6 inputs, but the sensor set coarse has 4");
  EXPECT_FALSE(std::filesystem::exists(pilot));
}

}  // namespace
}  // namespace arena::test
