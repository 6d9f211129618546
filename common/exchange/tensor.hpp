// A tensor of terms, and the index arithmetic that operators share.
#pragma once

#include "common/exchange/circuit.hpp"
#include "common/exchange/onnx_file.hpp"

namespace arena::exchange {

struct Tensor {
  Shape shape;
  NumberType type = NumberType::float32;
  std::vector<Term> terms;  // the last index runs fastest

  int rank() const { return static_cast<int>(shape.size()); }
};

bool is_whole(NumberType type);

// Such as "[1, 6]".
std::string text_of(const Shape& shape);

// Checks `shape` and pays for it. The terms are left for the caller to add.
Tensor empty_tensor(Shape shape, NumberType type, Allowance& allowance);

// For a part of a shape that has been checked.
std::int64_t size_of(std::span<const std::int64_t> shape);
Integers strides_of(const Shape& shape);

// Counts a negative `index` from the end. Throws unless it is one of `count`.
std::int64_t position(std::string_view what, std::int64_t index, std::int64_t count);

// The tensor whose term at each index is the source's at `first` + index . `strides`.
Tensor strided(const Tensor& source, Shape shape, std::int64_t first, const Integers& strides,
               Allowance& allowance);

// As in NumPy.
Shape common_shape(const Shape& a, const Shape& b);
Tensor broadcast(const Tensor& source, const Shape& shape, Allowance& allowance);

}  // namespace arena::exchange
