// Exported pilots do what the arena does: as compiled headers, and when imported again.

#include <gmock/gmock.h>

#include <sstream>

#include "common/core/error.hpp"
#include "common/exchange/c_header.hpp"
#include "common/exchange/onnx_export.hpp"
#include "common/games/catalogue.hpp"
#include "common/pilot/learners.hpp"
#include "tests/exchange/models.hpp"
#include "tests/support/process.hpp"

namespace arena::test {
namespace {

using namespace exchange;

constexpr int kTicks = 300;

// It has every feature that an exporter must handle, and actions that are sometimes clipped.
Pilot odd_pilot(Activation activation) {
  const float alpha =
      activation == Activation::leaky_relu || activation == Activation::elu ? 0.3f : 0;
  const Design design{.layers = {{4, 9, false, activation, alpha},
                                 {9, 6, true, activation, alpha},
                                 {6, 4, true, Activation::linear}},
                      .inputs = {{"C", 0.5f, -0.25f}, {kZeroChannel, 1, 0.5f}, {"a"}, {"b", -1, 0}},
                      .outputs = {{"s", 2, 0.5f}, {kGateChannel}, {"p", -1, 0}, {"q"}},
                      .decision_ticks = 3};
  Random random(static_cast<int>(activation), Purpose::weights);
  const Values weights = random_values(random, design.parameters(), 1);
  return {design, {weights.begin(), weights.end()}};
}

GameInfo tight_game() {
  GameInfo game = roomy_game();
  game.channels.actions = {{"p", "*/ ends /* or nests\n a comment ?\?/", -1, 1},
                           {"q", "\\", 0, 1},
                           {"r"},
                           {"s", "", -2, 3}};
  return game;
}

std::vector<Pilot> odd_pilots() {
  std::vector<Pilot> pilots;
  for (int i = 0; i <= static_cast<int>(Activation::silu); ++i) {
    for (const float gate_bias : {0.5f, 50.0f}) {
      Pilot& pilot = pilots.emplace_back(odd_pilot(static_cast<Activation>(i)));
      pilot.weights[pilot.weights.size() - 2 * 7 - 1] = gate_bias;
    }
  }
  return pilots;
}

std::vector<Values> some_inputs() {
  Random random(3, Purpose::evaluation);
  std::vector<Values> inputs(kTicks);
  for (Values& tick : inputs) tick = random_values(random, kInputs, 4);
  return inputs;
}

// Includes every header in one program, which flies them all on the inputs that it reads.
std::string write_program(const TempFolder& folder, const std::vector<Pilot>& pilots) {
  std::string includes;
  std::string flights;
  for (int index = 0; const Pilot& pilot : pilots) {
    const std::string name = fmt::format("p{}", index++);
    folder.write(name + ".h", export_c_header({pilot, tight_game()}, name));
    includes += fmt::format("#include \"{0}.h\"\n#include \"{0}.h\"\n", name);
    flights += fmt::format(R"(
      {0}_state {0};
      {0}_reset(&{0});
      for (int t = 0; t < {1}; ++t) {{
        {0}_tick(&{0}, x + 3 * t);
        for (int i = 0; i < 3; ++i) printf("%.9f ", (double){0}.actions[i]);
      }})",
                           name, kTicks);
  }
  return folder.write("fly.c", fmt::format(R"({0}#include <stdio.h>
    int main(void) {{
      float x[{1}];
      for (int i = 0; i < {1}; ++i) if (scanf("%f", x + i) != 1) return 1;
      {2}
    }}
)",
                                           includes, kTicks * kInputs, flights));
}

TEST(CHeader, CompilesCleanlyAndAgreesWithTheArena) {
  const TempFolder folder;
  const std::string source = write_program(folder, odd_pilots());
  const auto compile = [&](Arguments command) {
    command.insert(command.begin(), {ARENA_COMPILER, "-Wall", "-Wextra", "-pedantic", "-Wshadow",
                                     "-Wconversion", "-Wdouble-promotion", "-Werror"});
    command.push_back(source);
    const Finished outcome = run(command);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
  };
  compile({"-x", "c++", "-std=c++11", "-fsyntax-only"});
  // With only the C library, a call into libm would not link.
  compile(
      {"-nodefaultlibs", "-o", folder / "fly", "-Wl,--no-as-needed", "-lc", "-x", "c", "-std=c99"});

  std::string input;
  for (const Values& x : some_inputs()) input += fmt::format("{} {} {}\n", x[2], x[0], x[1]);
  std::istringstream output(run({folder / "fly"}, {}, input).output);
  for (int index = 0; const Pilot& pilot : odd_pilots()) {
    SCOPED_TRACE(index++);
    Seat seat(pilot, tight_game());
    for (const Values& x : some_inputs()) {
      Values actions(kActions);
      ASSERT_TRUE(output >> actions[3] >> actions[0] >> actions[1]);
      ASSERT_THAT(actions, testing::Pointwise(testing::DoubleNear(1e-4), seat.tick(x)));
    }
  }
}

TEST(CHeader, AnyNameBecomesAnIdentifier) {
  EXPECT_EQ(c_prefix("My Pilot-2"), "my_pilot_2");
  EXPECT_EQ(c_prefix("__*/\n#x\";"), "x");
  EXPECT_EQ(c_prefix("9é"), "pilot_9");
  EXPECT_EQ(c_prefix("..."), "pilot");
}

TEST(Export, RefusesAChannelThatTheGameLacks) {
  Pilot pilot = odd_pilot(Activation::relu);
  pilot.design.inputs[0].channel = "*/ int x; /*";
  EXPECT_THROW(ExportedPilot(pilot, roomy_game()), Error);
}

TEST(OnnxExport, ImportsAgainWithItsGateChannelsAndInterval) {
  for (const Pilot& pilot : odd_pilots()) {
    const Pilot again = import_onnx(export_onnx({pilot, tight_game()}), tight_game()).pilot;
    EXPECT_EQ(shape_text(again.design), "3-9-6-4");
    Seat before(pilot, tight_game());
    Seat after(again, tight_game());
    for (const Values& x : some_inputs()) {
      ASSERT_THAT(after.tick(x), testing::Pointwise(testing::DoubleNear(1e-4), before.tick(x)));
    }
  }
}

TEST(OnnxExport, LearnersComeBackToTheLastBit) {
  const GameInfo& game = find_game("chase");
  for (const Learner learner : {Learner::classic, Learner::quick, Learner::modular}) {
    for (const SensorSet& sensors : game.channels.sensor_sets) {
      const Design design = learner_design(learner, game.channels, sensors);
      Random random(5, Purpose::weights);
      const Values weights = random_values(random, design.parameters(), 2);
      const Pilot pilot{design, {weights.begin(), weights.end()}};
      Seat before(pilot, game);
      Seat after(import_onnx(export_onnx({pilot, game}), game).pilot, game);
      for (int tick = 0; tick < kTicks; ++tick) {
        Values x;
        for (const Channel& input : game.channels.inputs) {
          x.push_back(input.levels > 0 ? random.below(input.levels) / (input.levels - 1.0)
                                       : random.uniform(-1, 1));
        }
        ASSERT_EQ(after.tick(x), before.tick(x)) << shape_text(design);
      }
    }
  }
}

TEST(OnnxExport, AFileCutOffInItsMetadataIsRefused) {
  const std::string whole = export_onnx({odd_pilot(Activation::relu), roomy_game()});
  for (std::size_t cut = 1; cut < 200; ++cut) {
    ASSERT_THAT(refusal(whole.substr(0, whole.size() - cut)), testing::HasSubstr("truncated"));
  }
}

}  // namespace
}  // namespace arena::test
