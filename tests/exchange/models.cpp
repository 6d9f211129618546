#include "tests/exchange/models.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "common/core/error.hpp"

namespace arena::test {

const GameInfo& roomy_game() {
  static const GameInfo game{
      .name = "roomy",
      .channels = {
          .inputs = {{"a"}, {"b"}, {"c"}},
          .sensor_sets = {{"all", {0, 1, 2}}, {"front", {0, 1}}, {"back", {1, 2}}},
          .actions = {
              {"p", "", -99, 99}, {"q", "", -99, 99}, {"r", "", -99, 99}, {"s", "", -99, 99}}}};
  return game;
}

Values random_values(Random& random, int count, float reach) {
  return each(Values(count), [&](double) { return random.uniform(-reach, reach); });
}

Values each(Values values, const std::function<double(double)>& function) {
  for (double& value : values) value = function(value);
  return values;
}

Values operator+(Values a, const Values& b) {
  std::ranges::transform(a, b, a.begin(), std::plus());
  return a;
}

Values side_by_side(Values a, const Values& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

double sigmoid(double x) {
  return 1 / (1 + std::exp(-x));
}

double relu(double x) {
  return std::max(x, 0.0);
}

Values Dense::operator()(const Values& x) const {
  Values sums = biases;
  for (int i = 0; i < inputs * outputs; ++i) sums[i / inputs] += weights[i] * x[i % inputs];
  return sums;
}

Values Dense::transposed() const {
  Values by_input(weights.size());
  for (int i = 0; i < inputs * outputs; ++i) {
    by_input[i % inputs * outputs + i / inputs] = weights[i];
  }
  return by_input;
}

Dense ModelMaker::random_dense(int inputs, int outputs) {
  const float reach = 1.5f / std::sqrt(static_cast<float>(inputs));
  return {inputs, outputs, random_values(random_, inputs * outputs, reach),
          random_values(random_, outputs, 0.5f)};
}

std::string ModelMaker::stored(exchange::StoredTensor tensor) {
  std::string name = fmt::format("w{}", model.weights.size());
  model.weights[name] = std::move(tensor);
  return name;
}

std::string ModelMaker::floats(const Values& values, const exchange::Shape& shape) {
  return stored({shape, exchange::NumberType::float32, values});
}

std::string ModelMaker::integers(const Values& values) {
  return stored({{std::ssize(values)}, exchange::NumberType::int64, values});
}

std::string ModelMaker::node(const std::string& op, std::vector<std::string> inputs,
                             Attributes attributes) {
  std::string name = fmt::format("n{}", model.nodes.size());
  model.nodes.push_back({op, std::move(inputs), {name}, std::move(attributes)});
  return name;
}

std::string ModelMaker::gemm(const std::string& x, const Dense& dense) {
  return node("Gemm",
              {x, floats(dense.weights, {dense.outputs, dense.inputs}), floats(dense.biases)},
              {{"transB", 1}});
}

std::string ModelMaker::columns(const std::string& x, double start, double end) {
  return node("Slice", {x, integers({start}), integers({end}), integers({-1})});
}

std::string ModelMaker::bytes() const {
  exchange::Model whole = model;
  if (whole.outputs.empty()) whole.outputs = {{whole.nodes.back().outputs[0]}};
  return encode_onnx(whole);
}

Pilot ModelMaker::import(const exchange::ImportOptions& options) const {
  return import_onnx(bytes(), roomy_game(), options).pilot;
}

void expect_computes(const Pilot& pilot, const std::function<Values(const Values&)>& expected) {
  Seat seat(pilot, roomy_game());
  Random random(7, Purpose::evaluation);
  for (int trial = 0; trial < 100; ++trial) {
    const Values x = random_values(random, kInputs, 3);
    ASSERT_THAT(seat.tick(x), testing::Pointwise(testing::DoubleNear(1e-4), expected(x)));
  }
}

std::string refusal(const std::string& bytes, const exchange::ImportOptions& options) {
  try {
    import_onnx(bytes, roomy_game(), options);
    return "imported";
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace arena::test
