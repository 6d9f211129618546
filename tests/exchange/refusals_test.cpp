// Models that must be refused, each with a message that names the cause.

#include <gmock/gmock.h>

#include <cmath>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/limits.hpp"
#include "tests/exchange/models.hpp"
#include "tests/support/process.hpp"

namespace arena::test {
namespace {

using namespace exchange;
using testing::HasSubstr;

struct Refusals : testing::Test, ModelMaker {
  void expect_refused(const std::string& cause, const ImportOptions& options = {}) {
    EXPECT_THAT(refusal(bytes(), options), HasSubstr(cause));
  }

  const std::string y = gemm("x", kInputs, kActions);
  StoredTensor& weights = model.weights[model.nodes[0].inputs[1]];
};

TEST_F(Refusals, UnsupportedOperatorsAreNamed) {
  node("Softmax", {y});
  expect_refused("'Softmax' is not supported");
  node("Bad\n\x1b[2J", {y});
  expect_refused("Bad??[2J");
  node("Relu", {y}, {{"alpha", 0.5f}});
  expect_refused("Relu with the attribute 'alpha'");
}

TEST_F(Refusals, ArithmeticThatNoDenseLayerDoes) {
  node("Exp", {y});
  expect_refused("can't compute Exp");
  node("Div", {scalar(1), y});
  expect_refused("can't compute Div");
  node("Max", {y, node("Neg", {y})});
  expect_refused("can't compute Max");
  node("Cast", {y}, {{"to", 7}});
  expect_refused("can't compute Cast");
  node("Mul", {y, node("Sigmoid", {node("Mul", {y, scalar(1.702)})})});
  expect_refused("can't compute Mul");
}

TEST_F(Refusals, ASkipRoundASquashingLayer) {
  node("Add", {y, node("Tanh", {y})});
  expect_refused("skips a layer of Tanh or Sigmoid");
  node("Add", {y, node("Elu", {y})});
  expect_refused("skips a layer of Elu");
}

TEST_F(Refusals, TrainingMode) {
  node("Dropout", {y, scalar(0.5), stored({{}, NumberType::boolean, {1}})});
  expect_refused("training mode");
}

TEST_F(Refusals, WrongSizesAndNames) {
  expect_refused("3 inputs, but the sensor set front has 2", {.sensors = "front"});
  expect_refused("3 inputs, but 2 channels", {.inputs = "a,b"});
  expect_refused("input channel 'd'", {.inputs = "a,b,d"});
  expect_refused("drives 'p' twice", {.outputs = "p,q,r,p"});
  gemm("x", kInputs, 5);
  expect_refused("5 outputs, but roomy has 4 actions");
  gemm("x", 7, kActions);
  expect_refused("[1, 3] and [4, 7] can't be multiplied");
  model.inputs[0].shape = {1, 7};
  expect_refused("7 inputs, and of roomy's sensor sets all has 3");
  model.inputs[0].shape = {1, 2};
  gemm("x", 2, kActions);
  expect_refused("choose one with --sensors");
}

TEST_F(Refusals, InputsThatAreNotOneShipsChannels) {
  model.inputs[0].shape = {8, kInputs};
  expect_refused("batch of 1");
  model.inputs[0].shape = {1, kDynamic};
  expect_refused("no fixed size");
  model.inputs.push_back({"memory", Shape{1, kActions}});
  node("Add", {y, "memory"});
  expect_refused("reads both 'x' and 'memory'");
}

TEST_F(Refusals, NumbersThatAreNotFinite) {
  node("Div", {y, scalar(0)});
  expect_refused("not a finite number");
  node("Relu", {node("Mul", {y, stored({{}, NumberType::float64, {1e300}})})});
  expect_refused("not a finite number");
  node("Relu", {y});
  for (const double number : {NAN, INFINITY}) {
    weights.listed[5] = number;
    expect_refused(fmt::format("{} is not a finite number", number));
  }
}

TEST_F(Refusals, WeightsOfTheWrongLengthOrType) {
  weights.listed.pop_back();
  expect_refused("[4, 3] takes 48 bytes, but there are 44");
  weights.type = NumberType{3};
  expect_refused("data type 3");
}

TEST_F(Refusals, ACycle) {
  node("Add", {y, "n1"});
  expect_refused("uses 'n1' without defining it");
}

TEST_F(Refusals, ASmallFileCannotAskForMuchWork) {
  for (const Values& shape : {Values{1e9}, {0x1p32, 0x1p32}, {1e9, 1e9, 0}}) {
    node("Add", {y, node("ConstantOfShape", {integers(shape)})});
    expect_refused("too many numbers");
    node("Expand", {y, integers(side_by_side(shape, {1}))});
    expect_refused("too many numbers");
  }
  const auto square = node("ConstantOfShape", {integers({400, 400})});
  node("Add", {y, node("MatMul", {square, square})});
  expect_refused("too many numbers");
  std::string doubled = y;
  for (int i = 0; i < 60; ++i) doubled = node("Add", {doubled, doubled});
  expect_refused("too many numbers");
  node("Expand", {y, integers(Values(9, 1))});
  expect_refused("9 dimensions");
}

TEST_F(Refusals, NetsBeyondAPilotsLimits) {
  std::string deep = y;
  for (int i = 0; i <= limits::kPilotLayers; ++i) deep = node("Tanh", {deep});
  expect_refused("limit of 32 layers");
  gemm(node("Relu", {gemm("x", kInputs, 5000)}), 5000, kActions);
  expect_refused("5000 neurons in a layer");
  gemm(node("Relu", {gemm(node("Relu", {gemm("x", kInputs, 1000)}), 1000, 1000)}), 1000, kActions);
  expect_refused("limit of 1000000 weights");
}

TEST_F(Refusals, OversizedFiles) {
  EXPECT_THAT(refusal(std::string(limits::kOnnxBytes + 1, 'x')),
              HasSubstr("larger than the limit"));
  model.nodes[0].inputs.resize(limits::kOnnxFields);
  expect_refused("500000 fields");
}

TEST_F(Refusals, EveryTruncation) {
  const std::string whole = bytes();
  for (std::size_t size = 0; size < whole.size(); ++size) {
    ASSERT_THAT(refusal(whole.substr(0, size)), HasSubstr("truncated")) << size;
  }
}

// Anything but an Error, such as a crash or another exception, fails the test.
TEST(Damage, ChangedBytesAreImportedOrRefusedInOneLine) {
  Model model = decode_onnx(read_file(data_file("onnx/sb3_ppo.onnx"), limits::kOnnxBytes));
  const std::string whole = encode_onnx(model);
  model.weights.clear();
  const int graph_bytes = static_cast<int>(encode_onnx(model).size());
  const ImportOptions options{.inputs = "a,b,c,a,b,c"};
  ASSERT_EQ(refusal(whole, options), "imported");
  Random random(1, Purpose::mutation);
  for (int trial = 0; trial < 500; ++trial) {
    std::string damaged = whole;
    damaged[random.below(graph_bytes)] = static_cast<char>(random.bits());
    ASSERT_THAT(refusal(damaged, options), testing::Not(HasSubstr("\n")));
  }
}

}  // namespace
}  // namespace arena::test
