#include "common/exchange/tensor.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace arena::exchange {
namespace {

void check_rank(const Shape& shape) {
  if (std::ssize(shape) > limits::kOnnxRank) {
    throw Error("a tensor has {} dimensions; the limit is {}", shape.size(), limits::kOnnxRank);
  }
}

}  // namespace

bool is_whole(NumberType type) {
  return type == NumberType::int32 || type == NumberType::int64 || type == NumberType::boolean;
}

std::string text_of(const Shape& shape) {
  check_rank(shape);
  return fmt::format("[{}]", fmt::join(shape, ", "));
}

Tensor empty_tensor(Shape shape, NumberType type, Allowance& allowance) {
  check_rank(shape);
  double steps = 1;
  for (const std::int64_t size : shape) {
    if (size < 0) throw Error("the shape {} has a negative size", text_of(shape));
    // An empty tensor pays too, since loops still run over its other dimensions.
    steps *= std::max<std::int64_t>(size, 1);
  }
  allowance.spend(steps);
  Tensor tensor{std::move(shape), type};
  tensor.terms.reserve(size_of(tensor.shape));
  return tensor;
}

std::int64_t size_of(std::span<const std::int64_t> shape) {
  return std::accumulate(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
}

Integers strides_of(const Shape& shape) {
  Integers strides(shape.size());
  std::exclusive_scan(shape.rbegin(), shape.rend(), strides.rbegin(), std::int64_t{1},
                      std::multiplies());
  return strides;
}

std::int64_t position(std::string_view what, std::int64_t index, std::int64_t count) {
  if (index < -count || index >= count) throw Error("there is no {} {} of {}", what, index, count);
  return index < 0 ? index + count : index;
}

Tensor strided(const Tensor& source, Shape shape, std::int64_t first, const Integers& strides,
               Allowance& allowance) {
  Tensor result = empty_tensor(std::move(shape), source.type, allowance);
  Integers index(result.rank());
  for (std::int64_t left = size_of(result.shape), at = first; left > 0; --left) {
    result.terms.push_back(source.terms[at]);
    for (int axis = result.rank() - 1; axis >= 0; --axis) {
      at += strides[axis];
      if (++index[axis] < result.shape[axis]) break;
      at -= strides[axis] * index[axis];
      index[axis] = 0;
    }
  }
  return result;
}

Shape common_shape(const Shape& a, const Shape& b) {
  if (a.size() < b.size()) return common_shape(b, a);
  Shape shape = a;
  for (auto size = shape.end() - std::ssize(b); const std::int64_t other : b) {
    if (*size == 1) *size = other;
    if (*size++ != other && other != 1) {
      throw Error("the shapes {} and {} don't fit together", text_of(a), text_of(b));
    }
  }
  return shape;
}

Tensor broadcast(const Tensor& source, const Shape& shape, Allowance& allowance) {
  if (common_shape(source.shape, shape) != shape) {
    throw Error("the shape {} doesn't fit into {}", text_of(source.shape), text_of(shape));
  }
  Integers strides = strides_of(source.shape);
  for (int axis = 0; axis < source.rank(); ++axis) {
    if (source.shape[axis] == 1) strides[axis] = 0;
  }
  strides.insert(strides.begin(), shape.size() - strides.size(), 0);
  return strided(source, shape, 0, strides, allowance);
}

}  // namespace arena::exchange
