// The operators that compute new numbers.

#include <cmath>

#include "common/exchange/operators.hpp"

namespace arena::exchange {
namespace {

template <class Function>
Tensor each_term(const Call& call, const Function& function) {
  Tensor result = call.copy(call.input(0));
  for (Term& term : result.terms) term = function(term);
  return result;
}

// Broadcasts both. Whole numbers stay whole, as sizes do when they are divided.
template <class Function>
Tensor each_pair(const Call& call, const Tensor& a, const Tensor& b, const Function& function) {
  const Shape shape = common_shape(a.shape, b.shape);
  Tensor result = broadcast(a, shape, call.allowance);
  const Tensor other = broadcast(b, shape, call.allowance);
  for (std::size_t i = 0; Term & term : result.terms) {
    term = function(term, other.terms[i++]);
    if (is_whole(result.type)) term.offset = std::trunc(term.offset);
  }
  return result;
}

Term refuse(const Call& call) {
  return call.circuit.refuse(call.node.op);
}

Operator binary(std::string_view name, Term (*function)(const Call&, Term, Term)) {
  return {name, {}, single([function](const Call& call) {
            if (call.inputs.size() != 2) throw Error("it must have two inputs");
            return each_pair(call, call.input(0), call.input(1),
                             [&](Term a, Term b) { return function(call, a, b); });
          })};
}

// Only for constants, and for branches of which nothing but the shape is used.
Operator folded(std::string_view name, double (*function)(double)) {
  return {name, {}, single([function](const Call& call) {
            return each_term(call, [&](Term x) {
              return x.constant() ? Term{function(x.offset)} : refuse(call);
            });
          })};
}

Operator activation(std::string_view name, Activation activation, float usual_alpha = 0) {
  Operator result{name, {}, single([=](const Call& call) {
                    const auto alpha = call.attribute<float>("alpha", usual_alpha);
                    return each_term(
                        call, [&](Term x) { return call.circuit.activate(x, activation, alpha); });
                  })};
  if (usual_alpha != 0) result.attributes = {"alpha"};
  return result;
}

// The larger of the two if `way` is 1, and the smaller if it is -1.
Term extreme(const Call& call, Term a, Term b, double way) {
  if (a.constant()) std::swap(a, b);
  if (!b.constant()) return refuse(call);
  return call.circuit.clip(a, way > 0 ? Range{b.offset, INFINITY} : Range{-INFINITY, b.offset});
}

Tensor clip(const Call& call) {
  const auto bound = [&](const std::string& name, std::size_t index, float open) -> double {
    if (!call.has(index)) return call.attribute<float>(name, open);
    const std::vector<double> values = call.constants(index);
    if (values.size() != 1) throw Error("its {} must be one number", name);
    return values[0];
  };
  const Range range{bound("min", 1, -INFINITY), bound("max", 2, INFINITY)};
  return each_term(call, [&](Term x) { return call.circuit.clip(x, range); });
}

Tensor cast(const Call& call, NumberType type) {
  bytes_per_number(type);
  Tensor result = each_term(call, [&](Term x) {
    if (!is_whole(type)) return x;
    if (!x.constant()) return call.circuit.refuse("Cast to whole numbers");
    return Term{type == NumberType::boolean ? x.offset != 0 : std::trunc(x.offset)};
  });
  result.type = type;
  return result;
}

Tensor where(const Call& call) {
  const Shape shape =
      common_shape(call.input(0).shape, common_shape(call.input(1).shape, call.input(2).shape));
  const Tensor conditions = broadcast(call.input(0), shape, call.allowance);
  const Tensor otherwise = broadcast(call.input(2), shape, call.allowance);
  Tensor result = broadcast(call.input(1), shape, call.allowance);
  for (std::size_t i = 0; i < result.terms.size(); ++i) {
    if (!conditions.terms[i].constant()) {
      result.terms[i] = refuse(call);
    } else if (conditions.terms[i].offset == 0) {
      result.terms[i] = otherwise.terms[i];
    }
  }
  return result;
}

// A tensor's terms seen as rows and columns.
struct Matrix {
  const Tensor& tensor;
  std::int64_t rows;
  std::int64_t columns;
  bool transposed = false;

  Term at(std::int64_t row, std::int64_t column) const {
    return tensor.terms[transposed ? column * rows + row : row * columns + column];
  }
};

// alpha * a * b + beta * the third input, if there is one.
Tensor product(const Call& call, const Matrix& a, const Matrix& b, const Shape& shape) {
  if (a.columns != b.rows) {
    throw Error("the shapes {} and {} can't be multiplied", text_of(a.tensor.shape),
                text_of(b.tensor.shape));
  }
  const auto alpha = call.attribute<float>("alpha", 1);
  const auto beta = call.attribute<float>("beta", 1);
  Tensor result =
      broadcast(call.has(2) ? call.input(2) : Tensor{.terms = {Term{}}}, shape, call.allowance);
  result.type = a.tensor.type;
  call.allowance.spend(static_cast<double>(result.terms.size() + 1) * a.columns);
  std::vector<std::pair<Term, Term>> pairs(a.columns);
  for (std::int64_t at = 0; Term & term : result.terms) {
    for (std::int64_t i = 0; i < a.columns; ++i) {
      pairs[i] = {a.at(at / b.columns, i), b.at(i, at % b.columns).times(alpha)};
    }
    term = call.circuit.dot(pairs, term.times(beta));
    ++at;
  }
  return result;
}

Tensor gemm(const Call& call) {
  const auto matrix = [&](std::size_t index, const std::string& flag) {
    const Tensor& tensor = call.input(index);
    if (tensor.rank() != 2) throw Error("the shape {} is not a matrix", text_of(tensor.shape));
    const bool transposed = call.integer(flag, 0) != 0;
    return Matrix{tensor, tensor.shape[transposed ? 1 : 0], tensor.shape[transposed ? 0 : 1],
                  transposed};
  };
  const Matrix a = matrix(0, "transA");
  const Matrix b = matrix(1, "transB");
  return product(call, a, b, {a.rows, b.columns});
}

Tensor matmul(const Call& call) {
  const Tensor& a = call.input(0);
  const Tensor& b = call.input(1);
  if (call.has(2) || a.rank() == 0 || b.rank() == 0 || b.rank() > 2) {
    throw Error("only a product with one matrix or vector on the right is supported");
  }
  Shape shape(a.shape.begin(), a.shape.end() - 1);
  const Matrix left{a, size_of(shape), a.shape.back()};
  if (b.rank() == 2) shape.push_back(b.shape[1]);
  return product(call, left, {b, b.shape[0], b.rank() == 2 ? b.shape[1] : 1}, shape);
}

Tensor batch_normalization(const Call& call) {
  if (call.integer("training_mode", 0) != 0 || call.node.outputs.size() > 1) {
    throw Error("it is in training mode; call eval() before exporting");
  }
  Tensor result = call.copy(call.input(0));
  const std::int64_t channels = result.shape[position("axis", 1, result.rank())];
  const std::array numbers{call.constants(1), call.constants(2), call.constants(3),
                           call.constants(4)};
  for (const std::vector<double>& each : numbers) {
    if (std::ssize(each) != channels) throw Error("it needs numbers for {} channels", channels);
  }
  const auto& [scale, bias, mean, variance] = numbers;
  const auto epsilon = call.attribute<float>("epsilon", 1e-5f);
  const std::int64_t stride = strides_of(result.shape)[1];
  for (std::int64_t at = 0; Term & term : result.terms) {
    const std::int64_t i = at++ / stride % channels;
    term = term.plus(-mean[i]).times(scale[i] / std::sqrt(variance[i] + epsilon)).plus(bias[i]);
  }
  return result;
}

}  // namespace

std::vector<Operator> arithmetic_operators() {
  return {
      {"Gemm", {"alpha", "beta", "transA", "transB"}, single(gemm)},
      {"MatMul", {}, single(matmul)},
      {"BatchNormalization", {"epsilon", "momentum", "training_mode"}, single(batch_normalization)},
      {"Clip", {"min", "max"}, single(clip)},
      {"Where", {}, single(where)},
      {"Cast", {"to", "saturate"}, single([](const Call& call) {
         return cast(call, static_cast<NumberType>(call.integer("to")));
       })},
      {"CastLike", {"saturate"}, single([](const Call& call) {
         return cast(call, call.input(1).type);
       })},
      {"Neg", {}, single([](const Call& call) {
         return each_term(call, [](Term x) { return x.times(-1); });
       })},
      activation("Sigmoid", Activation::sigmoid),
      activation("Tanh", Activation::tanh),
      activation("Relu", Activation::relu),
      activation("LeakyRelu", Activation::leaky_relu, 0.01f),
      activation("Elu", Activation::elu, 1),
      binary("Add", [](const Call& call, Term a, Term b) { return call.circuit.add(a, b); }),
      binary("Sub",
             [](const Call& call, Term a, Term b) { return call.circuit.add(a, b.times(-1)); }),
      binary("Mul", [](const Call& call, Term a, Term b) { return call.circuit.multiply(a, b); }),
      binary("Div",
             [](const Call& call, Term a, Term b) {
               return b.constant() ? Term{a.offset / b.offset, a.scale / b.offset, a.cell}
                                   : refuse(call);
             }),
      binary("Max", [](const Call& call, Term a, Term b) { return extreme(call, a, b, 1); }),
      binary("Min", [](const Call& call, Term a, Term b) { return extreme(call, a, b, -1); }),
      binary("Pow",
             [](const Call& call, Term a, Term b) {
               return a.constant() && b.constant() ? Term{std::pow(a.offset, b.offset)}
                                                   : refuse(call);
             }),
      binary("Equal",
             [](const Call& call, Term a, Term b) {
               return a.constant() && b.constant() ? Term{a.offset == b.offset ? 1.0 : 0.0}
                                                   : refuse(call);
             }),
      folded("Exp", [](double x) { return std::exp(x); }),
      folded("Log", [](double x) { return std::log(x); }),
      folded("Sqrt", [](double x) { return std::sqrt(x); }),
      folded("Reciprocal", [](double x) { return 1 / x; }),
      folded("Softplus", [](double x) { return std::log1p(std::exp(x)); }),
  };
}

}  // namespace arena::exchange
