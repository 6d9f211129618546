#include "common/pilot/dense.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "common/pilot/learners.hpp"

namespace arena {
namespace {

double activated(const Layer& layer, double x) {
  switch (layer.activation) {
    case Activation::sigmoid:
      return 1 / (1 + std::exp(-x));
    case Activation::tanh:
      return std::tanh(x);
    case Activation::relu:
      return std::max(x, 0.0);
    case Activation::leaky_relu:
      return x > 0 ? x : layer.alpha * x;
    case Activation::elu:
      return x > 0 ? x : layer.alpha * std::expm1(x);
    case Activation::silu:
      return x / (1 + std::exp(-x));
    case Activation::linear:
      break;
  }
  return x;
}

std::vector<double> reference(const Design& design, const std::vector<double>& weights,
                              std::vector<double> values) {
  const double* weight = weights.data();
  for (const Layer& layer : design.layers) {
    values.push_back(1);
    std::vector<double> next(layer.outputs);
    for (double& sum : next) {
      for (int input = 0; input < layer.fan_in(); ++input) sum += *weight++ * values[input];
      sum = activated(layer, sum);
    }
    values = next;
  }
  return values;
}

constexpr int kShips = 13;

class Dense : public testing::TestWithParam<int> {
 protected:
  Dense() {
    int width = 1 + random.below(12);
    inputs.grow(width);
    for (int input = 0; input < width; ++input) {
      for (int ship = 0; ship < kShips; ++ship) inputs[input][ship] = random.uniform(-1, 1);
    }
    for (int layers = 1 + random.below(3); layers > 0; --layers) {
      const int outputs = 1 + random.below(layers == 2 ? 60 : 10);
      design.layers.push_back({std::exchange(width, outputs), outputs, random.below(4) > 0,
                               static_cast<Activation>(random.below(7)), 0.3f});
    }
    for (int i = 0; i < design.parameters(); ++i) {
      weights.push_back(random.uniform(-0.4f, 0.4f));
      momentum.push_back(random.uniform(-0.01f, 0.01f));
    }
  }

  NetBank bank(Packing packing) const {
    PagePool pool;
    NetBank filled(design.layers, packing, kShips, packing != Packing::shared, pool);
    for (int ship = 0; ship < kShips; ++ship) filled.put(ship, weights, momentum);
    return filled;
  }

  std::vector<double> expected(int ship, const std::vector<double>& with) const {
    std::vector<double> values(design.layers.front().inputs);
    for (std::size_t input = 0; input < values.size(); ++input) values[input] = inputs[input][ship];
    return reference(design, with, values);
  }

  Random random{static_cast<std::uint64_t>(GetParam()), Purpose::weights};
  Design design;
  std::vector<float> weights;
  std::vector<float> momentum;
  Columns inputs;
  Pass pass;
};

TEST_P(Dense, EveryPackingGivesTheSameBitsAndTheRightValues) {
  std::vector<std::vector<float>> results;
  for (const Packing packing : {Packing::neurons, Packing::ships, Packing::shared}) {
    const NetBank nets = bank(packing);
    Columns outputs(design.layers.back().outputs);
    pass.choose(nets, first_slots(kShips));
    forward(nets, inputs, pass);
    copy_outputs(nets, pass, outputs);
    std::vector<float>& all = results.emplace_back();
    for (int ship = 0; ship < kShips; ++ship) {
      for (int output = 0; const double value : expected(ship, {weights.begin(), weights.end()})) {
        EXPECT_NEAR(all.emplace_back(outputs[output++][ship]), value, 1e-5);
      }
    }
    EXPECT_EQ(all, results.front());
  }
}

TEST_P(Dense, LearningStepsDownTheMeasuredSlopeAndLeavesOtherShipsAlone) {
  constexpr int kPupil = 9;
  constexpr float kRate = 0.5f;
  const int output_count = design.layers.back().outputs;
  Columns misses(output_count);
  for (int output = 0; output < output_count; ++output) {
    std::fill_n(misses[output], kShips, random.uniform(-0.3f, 0.3f));
  }
  for (const Packing packing : {Packing::neurons, Packing::ships}) {
    NetBank nets = bank(packing);
    pass.choose(nets, ShipSet{1} << kPupil);
    forward(nets, inputs, pass);
    backward(nets, inputs, pass, misses, ShipSet{1} << kPupil, kRate);

    std::vector<float> after(weights.size());
    std::vector<float> steps(weights.size());
    nets.get(kPupil + 1, after, steps);
    EXPECT_EQ(after, weights);
    EXPECT_EQ(steps, momentum);
    nets.get(kPupil, after, steps);
    std::vector<double> nudged(weights.begin(), weights.end());
    const std::vector<double> base = expected(kPupil, nudged);
    for (std::size_t i = 0; i < weights.size(); i += 1 + weights.size() / 100) {
      nudged[i] += 1e-7;
      const std::vector<double> moved = expected(kPupil, nudged);
      nudged[i] = weights[i];
      double slope = 0;
      for (int output = 0; output < output_count; ++output) {
        slope += misses[output][kPupil] * (moved[output] - base[output]) / 1e-7;
      }
      EXPECT_NEAR(steps[i], kRate * slope + kMomentum * momentum[i], 1e-5) << "weight " << i;
      EXPECT_EQ(after[i], weights[i] + steps[i]);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(RandomShapes, Dense, testing::Range(0, 12));

}  // namespace
}  // namespace arena
