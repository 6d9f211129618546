// The ways in which exporters write dense layers, and the bookkeeping around them.

#include <gmock/gmock.h>

#include <cmath>

#include "tests/exchange/models.hpp"

namespace arena::test {
namespace {

using namespace exchange;

struct Forms : testing::Test, ModelMaker {
  const Dense direct = random_dense(kInputs, kActions);
};

TEST_F(Forms, GemmTransposedOrNotWithFactorsAndNoBias) {
  const Dense first = random_dense(kInputs, 5);
  Dense second = random_dense(5, kActions);
  second.biases.assign(kActions, 0);
  const auto halved = each(first.transposed(), [](double w) { return w / 2; });
  const auto quadrupled = each(first.biases, [](double b) { return b * 4; });
  const auto hidden = node(
      "Gemm", {node("Transpose", {"x"}), floats(halved, {kInputs, 5}), floats(quadrupled, {1, 5})},
      {{"alpha", 2.0f}, {"beta", 0.25f}, {"transA", 1}});
  node("Gemm", {node("Relu", {hidden}), floats(second.weights, {kActions, 5})}, {{"transB", 1}});
  expect_computes(import(), [&](const Values& x) { return second(each(first(x), relu)); });
}

TEST_F(Forms, MatMulAndAddBecomeOneLayer) {
  const auto weights =
      node("Transpose", {floats(direct.weights, {kActions, kInputs})}, {{"perm", Integers{1, 0}}});
  node("Sigmoid", {node("Add", {floats(direct.biases), node("MatMul", {"x", weights})})});
  EXPECT_EQ(shape_text(import().design), "3-4");
  expect_computes(import(), [&](const Values& x) { return each(direct(x), sigmoid); });
}

TEST_F(Forms, WeightsOnTheLeftOfAnInputWithoutABatch) {
  model.inputs[0].shape = {kInputs};
  const auto product = node("MatMul", {floats(direct.weights, {kActions, kInputs}), "x"});
  node("Add", {product, floats(direct.biases)});
  expect_computes(import(), direct);
}

TEST_F(Forms, NormalisationAndScalingGoIntoPorts) {
  const auto centred = node("Sub", {"x", floats({1, -2, 0.5})});
  const auto deviation = node("Sqrt", {floats({4, 0.25, 1})});
  const auto squashed = node("Tanh", {gemm(node("Div", {centred, deviation}), direct)});
  node("Sub", {scalar(1), node("Mul", {squashed, scalar(3)})});
  const Pilot pilot = import();
  EXPECT_EQ(pilot.design.inputs[1], (Port{"b", 2, 4}));
  EXPECT_EQ(pilot.design.outputs[0], (Port{"p", -3, 1}));
  expect_computes(pilot, [&](const Values& x) {
    return each(direct({(x[0] - 1) / 2, (x[1] + 2) * 2, x[2] - 0.5}),
                [](double y) { return 1 - 3 * std::tanh(y); });
  });
}

TEST_F(Forms, BatchNormalization) {
  gemm(node("BatchNormalization",
            {"x", floats({1, 2, 3}), floats({0, 1, 0}), floats({1, 0, -1}), floats({3, 0, 8})},
            {{"epsilon", 1.0f}}),
       direct);
  expect_computes(
      import(), [&](const Values& x) { return direct({(x[0] - 1) / 2, 2 * x[1] + 1, x[2] + 1}); });
}

TEST_F(Forms, ShapeBookkeepingFoldsAway) {
  const auto batch =
      node("Gather", {node("Shape", {"x"}), node("Constant", {}, {{"value_int", 0}})});
  const auto rest = node("Constant", {}, {{"value_ints", Integers{-1}}});
  const auto shape =
      node("Concat", {node("Unsqueeze", {batch, integers({0})}), rest}, {{"axis", 0}});
  auto x = node("Unsqueeze", {node("Cast", {"x"}, {{"to", 11}}), integers({-1, 1})});
  x = node("Reshape", {node("Squeeze", {x, integers({3})}), integers({0, 3, -1})});
  x = node("Dropout", {node("Flatten", {node("Identity", {x})})});
  node("Squeeze", {node("Reshape", {gemm(x, direct), shape})});
  EXPECT_EQ(shape_text(import().design), "3-4");
  expect_computes(import(), direct);
}

TEST_F(Forms, EarlyOpsetsPutListsInAttributes) {
  model.opset = 9;
  const auto wide = node("Unsqueeze", {gemm("x", direct)}, {{"axes", Integers{0}}});
  const auto tail =
      node("Slice", {wide},
           {{"starts", Integers{1}}, {"ends", Integers{INT64_MAX}}, {"axes", Integers{2}}});
  node("Clip", {node("Squeeze", {tail}, {{"axes", Integers{0}}})}, {{"min", -1.0f}});
  expect_computes(import({.outputs = "q,r,s"}), [&](const Values& x) {
    Values y = each(direct(x), [](double value) { return std::max(value, -1.0); });
    y[0] = 0;
    return y;
  });
}

TEST_F(Forms, SliceSplitAndGatherReorderOutputs) {
  const auto reversed = node("Slice", {gemm("x", direct), integers({-1}), integers({-1e18}),
                                       integers({1}), integers({-1})});
  model.nodes.push_back({"Split", {reversed, integers({1, 3})}, {"one", "three"}, {{"axis", 1}}});
  node("Concat", {node("Gather", {"three", integers({1, -1, 0})}, {{"axis", 1}}), "one"},
       {{"axis", -1}});
  expect_computes(import(), [&](const Values& x) {
    const Values y = direct(x);
    return Values{y[1], y[0], y[2], y[3]};
  });
}

TEST_F(Forms, OtherOutputsAndBranchesUsedOnlyForTheirShapeArePruned) {
  const auto mean = gemm("x", direct);
  const auto deviation = node("Exp", {gemm("x", kInputs, kActions)});
  const auto shape = node("Shape", {node("Mul", {mean, deviation})});
  const auto action =
      node("Expand", {node("Add", {node("ConstantOfShape", {shape}), mean}), shape});
  model.outputs = {{action}, {node("ReduceSum", {deviation, floats({NAN})})}};
  EXPECT_EQ(shape_text(import().design), "3-4");
  expect_computes(import(), direct);
}

TEST_F(Forms, EveryKindOfFloat) {
  const std::vector<StoredTensor> tensors{
      {{4}, NumberType::float16, {0x3e00, 0xc100, 0x0200, 0x5400}},
      {{4}, NumberType::float16, {}, std::string("\x00\x3e\x00\xc1\x00\x02\x00\x54", 8)},
      {{4}, NumberType::bfloat16, {0x3fc0, 0xc020, 0x3800, 0x4280}},
      {{4}, NumberType::float64, {1.5, -2.5, 0x1p-15, 64}}};
  const auto y = gemm("x", direct);
  for (const StoredTensor& tensor : tensors) {
    node("Mul", {y, node("Constant", {}, {{"value", tensor}})});
    EXPECT_THAT(import().design.outputs, testing::ElementsAre(Port{"p", 1.5}, Port{"q", -2.5},
                                                              Port{"r", 0x1p-15}, Port{"s", 64}));
  }
}

TEST_F(Forms, ChannelsCanBeNamed) {
  gemm("x", direct);
  expect_computes(import({.inputs = "C, zero,a", .outputs = "s,r,q,p"}), [&](const Values& x) {
    const Values y = direct({x[2], 0, x[0]});
    return Values(y.rbegin(), y.rend());
  });
}

TEST_F(Forms, AScaledGateKeepsItsThreshold) {
  node("Add", {node("Tanh", {columns("x", 0, 2)}), floats({0, 0.5})});
  Seat seat(import({.outputs = "p,gate"}), roomy_game());
  EXPECT_NEAR(seat.tick({1, 0.1, 0})[0], std::tanh(1), 1e-5);
  EXPECT_NEAR(seat.tick({2, -0.1, 0})[0], std::tanh(1), 1e-5);
}

TEST_F(Forms, AQuarterOfAMillionWeights) {
  const Dense first = random_dense(kInputs, 500);
  const Dense second = random_dense(500, 500);
  const Dense third = random_dense(500, kActions);
  gemm(node("Relu", {gemm(node("Relu", {gemm("x", first)}), second)}), third);
  const Values x{1, -2, 0.5};
  EXPECT_THAT(Seat(import(), roomy_game()).tick(x),
              testing::Pointwise(testing::DoubleNear(1e-4),
                                 third(each(second(each(first(x), relu)), relu))));
}

}  // namespace
}  // namespace arena::test
