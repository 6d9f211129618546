// Models that are not plain stacks: heads, branches, skips and clips.

#include <gmock/gmock.h>

#include <cmath>

#include "tests/exchange/models.hpp"

namespace arena::test {
namespace {

// One function of a number, as ONNX nodes and as plain arithmetic.
struct Bend {
  std::function<std::string(ModelMaker&, const std::string&)> write;
  std::function<double(double)> apply;
};

Bend plain(const std::string& op, double (*apply)(double), const Attributes& attributes = {}) {
  return {[=](ModelMaker& maker, const std::string& x) { return maker.node(op, {x}, attributes); },
          apply};
}

Bend clip(double low, double high) {
  return {[=](ModelMaker& maker, const std::string& x) {
            return maker.node("Clip", {x, maker.scalar(low), maker.scalar(high)});
          },
          [=](double x) { return std::min(std::max(x, low), high); }};
}

// Other values can be carried past these.
std::vector<Bend> open_bends() {
  return {plain("Identity", [](double x) { return x; }),
          plain("Relu", relu),
          plain("LeakyRelu", [](double x) { return x > 0 ? x : 0.01 * x; }),
          plain("LeakyRelu", [](double x) { return x > 0 ? x : 0.25 * x; }, {{"alpha", 0.25f}}),
          {[](ModelMaker& maker, const std::string& x) {
             return maker.node("Mul", {maker.node("Sigmoid", {x}), x});
           },
           [](double x) { return x * sigmoid(x); }},
          clip(-0.5, 1),
          clip(0.25, 0.75),
          clip(-2, -0.25),
          clip(-1e9, 0.5),
          clip(-1, INFINITY),
          clip(1, -1)};
}

std::vector<Bend> squashing_bends() {
  return {plain("Sigmoid", sigmoid), plain("Tanh", [](double x) { return std::tanh(x); })};
}

Bend elu() {
  return plain("Elu", [](double x) { return x > 0 ? x : 0.5 * std::expm1(x); }, {{"alpha", 0.5f}});
}

// A value of a model, and what it should be for the model's input.
struct Flow {
  std::string name;
  int width;
  std::function<Values(const Values&)> expected;
};

struct FlowMaker : ModelMaker {
  using ModelMaker::ModelMaker;

  Flow layer(const Flow& from, int width, const Bend& bend) {
    const Dense dense = random_dense(from.width, width);
    return {bend.write(*this, gemm(from.name, dense)), width,
            [=](const Values& x) { return each(dense(from.expected(x)), bend.apply); }};
  }
  Flow join(const Flow& a, const Flow& b) {
    return {node("Concat", {a.name, b.name}, {{"axis", 1}}), a.width + b.width,
            [=](const Values& x) { return side_by_side(a.expected(x), b.expected(x)); }};
  }
  Flow add(const Flow& a, const Flow& b) {
    return {node("Add", {a.name, b.name}), a.width,
            [=](const Values& x) { return a.expected(x) + b.expected(x); }};
  }
  void expect(const Flow& flow) { expect_computes(import(), flow.expected); }

  const Flow input{"x", kInputs, std::identity()};
};

TEST(Layering, AStackKeepsItsShape) {
  FlowMaker maker;
  Flow flow = maker.layer(maker.input, 7, elu());
  for (const Bend& bend : squashing_bends()) flow = maker.layer(flow, 6, bend);
  for (int i = 0; i < 5; ++i) flow = maker.layer(flow, kActions, open_bends()[i]);
  EXPECT_EQ(shape_text(maker.import().design), "3-7-6-6-4-4-4-4-4");
  maker.expect(flow);
}

TEST(Layering, ActivationsOfConstantsFoldIntoTheWeights) {
  std::vector<Bend> bends = open_bends();
  for (const Bend& bend : squashing_bends()) bends.push_back(bend);
  bends.push_back(elu());
  const Values constants{-3, -0.25, 0.5, 2};
  for (const Bend& bend : bends) {
    ModelMaker maker;
    const Dense dense = maker.random_dense(kInputs, kActions);
    const std::string factors = bend.write(maker, maker.floats(constants));
    maker.node("Mul", {maker.gemm("x", dense), factors});
    expect_computes(maker.import(), [&](const Values& x) {
      Values y = dense(x);
      for (int i = 0; i < kActions; ++i) y[i] *= bend.apply(constants[i]);
      return y;
    });
  }
}

TEST(Layering, TanhAndSigmoidHeadsShareALayer) {
  ModelMaker maker;
  const Dense dense = maker.random_dense(kInputs, kActions);
  const std::string sums = maker.gemm("x", dense);
  maker.node("Concat",
             {maker.node("Sigmoid", {maker.columns(sums, 1, 1e18)}),
              maker.node("Tanh", {maker.columns(sums, 0, 1)})},
             {{"axis", 1}});
  EXPECT_EQ(shape_text(maker.import().design), "3-4");
  expect_computes(maker.import(), [&](const Values& x) {
    const Values y = dense(x);
    return Values{sigmoid(y[1]), sigmoid(y[2]), sigmoid(y[3]), std::tanh(y[0])};
  });
}

TEST(Layering, AnEluHeadCarriesABoundedOne) {
  FlowMaker maker;
  const Flow trunk = maker.layer(maker.input, 5, squashing_bends()[1]);
  maker.expect(maker.join(maker.layer(trunk, 2, elu()), maker.layer(trunk, 2, clip(-0.5, 0.5))));
}

TEST(Layering, ALastClipToTheActionsRangeCostsNothing) {
  FlowMaker maker;
  maker.layer(maker.input, kActions, clip(-99, 100));
  EXPECT_EQ(shape_text(maker.import().design), "3-4");
}

TEST(Layering, RandomBranchesSkipsAndClipsComputeWhatTheModelDoes) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    FlowMaker maker(seed);
    Random random(seed, Purpose::mutation);
    const auto layer = [&](const Flow& from, int width, const std::vector<Bend>& bends) {
      return maker.layer(from, width, bends[random.below(static_cast<int>(bends.size()))]);
    };
    const auto open = [&](const Flow& from, int width) { return layer(from, width, open_bends()); };
    const auto heads = [&](const Flow& from, const std::vector<Bend>& bends) {
      const Flow deep = layer(open(from, 3), 1, bends);
      return maker.join(deep, layer(from, kActions - 1, bends));
    };
    Flow flow = maker.input;
    for (int block = 0; block < 2; ++block) {
      const int kind = random.below(4);
      if (kind == 0) flow = maker.add(flow, open(flow, flow.width));
      if (kind == 1) flow = maker.join(open(flow, 2), flow);
      if (kind == 2) flow = heads(flow, squashing_bends());
      if (kind == 3) flow = heads(flow, open_bends());
    }
    maker.expect(heads(flow, seed % 2 == 0 ? open_bends() : squashing_bends()));
  }
}

}  // namespace
}  // namespace arena::test
