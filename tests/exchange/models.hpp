// Small ONNX models for tests, and the same sums done plainly.
#pragma once

#include <functional>

#include "common/exchange/onnx_file.hpp"
#include "common/exchange/onnx_import.hpp"
#include "tests/exchange/seat.hpp"

namespace arena::test {

using Attributes = std::map<std::string, exchange::Attribute>;

inline constexpr int kInputs = 3;
inline constexpr int kActions = 4;

// Reads a, b and c. Its actions p, q, r and s have a range so wide that clipping hides nothing.
const GameInfo& roomy_game();

Values random_values(Random& random, int count, float reach);
Values each(Values values, const std::function<double(double)>& function);
Values operator+(Values a, const Values& b);
Values side_by_side(Values a, const Values& b);

double sigmoid(double x);
double relu(double x);

struct Dense {
  int inputs;
  int outputs;
  Values weights;  // neuron by neuron
  Values biases;

  Values operator()(const Values& x) const;
  Values transposed() const;
};

// Functions that add to the model return the name of the new value. The model's input is "x", and
// its output is the last node's.
class ModelMaker {
 public:
  explicit ModelMaker(std::uint64_t seed = 1) : random_(seed, Purpose::weights) {}

  Dense random_dense(int inputs, int outputs);
  std::string stored(exchange::StoredTensor tensor);
  std::string floats(const Values& values, const exchange::Shape& shape);
  std::string floats(const Values& values) { return floats(values, {std::ssize(values)}); }
  std::string scalar(double value) { return floats({value}, {}); }
  std::string integers(const Values& values);
  std::string node(const std::string& op, std::vector<std::string> inputs,
                   Attributes attributes = {});
  std::string gemm(const std::string& x, const Dense& dense);
  std::string gemm(const std::string& x, int inputs, int outputs) {
    return gemm(x, random_dense(inputs, outputs));
  }
  std::string columns(const std::string& x, double start, double end);

  std::string bytes() const;
  Pilot import(const exchange::ImportOptions& options = {}) const;

  exchange::Model model{.inputs = {{"x", exchange::Shape{exchange::kDynamic, kInputs}}}};

 private:
  Random random_;
};

void expect_computes(const Pilot& pilot, const std::function<Values(const Values&)>& expected);

// The message that importing fails with, or "imported".
std::string refusal(const std::string& bytes, const exchange::ImportOptions& options = {});

}  // namespace arena::test
