// The operators that make constants, or only move numbers about.

#include <numeric>

#include "common/exchange/operators.hpp"

namespace arena::exchange {
namespace {

Tensor reshaped(const Call& call, Shape shape) {
  const Tensor& source = call.input(0);
  Tensor result = empty_tensor(std::move(shape), source.type, call.allowance);
  if (size_of(result.shape) != size_of(source.shape)) {
    throw Error("the shape {} can't become {}", text_of(source.shape), text_of(result.shape));
  }
  result.terms = source.terms;
  return result;
}

// Checks the `axes` of a tensor of this `rank`, and counts them all from the front.
Integers distinct_axes(Integers axes, std::int64_t rank) {
  std::vector<bool> seen(rank);
  for (std::int64_t& axis : axes) {
    axis = position("axis", axis, rank);
    if (seen[axis]) throw Error("axis {} is named twice", axis);
    seen[axis] = true;
  }
  return axes;
}

Integers first_axes(std::size_t count) {
  Integers axes(count);
  std::iota(axes.begin(), axes.end(), 0);
  return axes;
}

// Counts a negative end of a slice from the back, and keeps it from `low` to `high`.
std::int64_t slice_end(std::int64_t index, std::int64_t size, std::int64_t low, std::int64_t high) {
  return std::min(std::max(index < 0 ? index + size : index, low), high);
}

template <class Numbers>
Tensor listed(const Call& call, Shape shape, NumberType type, const Numbers& numbers) {
  return call.weights.read({std::move(shape), type, {numbers.begin(), numbers.end()}});
}

Tensor constant(const Call& call) {
  if (call.node.attributes.size() != 1) throw Error("it must have one value");
  const std::string& name = call.node.attributes.begin()->first;
  if (name == "value") return call.weights.read(call.attribute<StoredTensor>(name));
  if (name == "value_int")
    return listed(call, {}, NumberType::int64, std::array{call.integer(name)});
  if (name == "value_float") {
    return listed(call, {}, NumberType::float32, std::array{call.attribute<float>(name)});
  }
  if (name == "value_ints") {
    const auto values = call.attribute<Integers>(name);
    return listed(call, {std::ssize(values)}, NumberType::int64, values);
  }
  const auto values = call.attribute<std::vector<float>>(name);
  return listed(call, {std::ssize(values)}, NumberType::float32, values);
}

Tensor constant_of_shape(const Call& call) {
  Tensor value =
      call.weights.read(call.attribute<StoredTensor>("value", StoredTensor{.listed = {0}}));
  if (value.terms.size() != 1) throw Error("its value must be one number");
  value.shape.clear();
  return broadcast(value, call.integers(0), call.allowance);
}

Tensor shape_of(const Call& call) {
  const Shape& shape = call.input(0).shape;
  const std::int64_t rank = std::ssize(shape);
  const std::int64_t start = slice_end(call.integer("start", 0), rank, 0, rank);
  const std::int64_t count = slice_end(call.integer("end", rank), rank, start, rank) - start;
  return listed(call, {count}, NumberType::int64, std::span(shape).subspan(start, count));
}

Tensor identity(const Call& call) {
  return call.copy(call.input(0));
}

Tensor dropout(const Call& call) {
  if (call.has(2) && call.integers(2) != Integers{0}) {
    throw Error("it is in training mode; call eval() before exporting");
  }
  return identity(call);
}

Tensor expand(const Call& call) {
  const Tensor& source = call.input(0);
  return broadcast(source, common_shape(source.shape, call.integers(1)), call.allowance);
}

Tensor flatten(const Call& call) {
  const std::span<const std::int64_t> shape = call.input(0).shape;
  std::int64_t axis = call.integer("axis", 1);
  if (axis != std::ssize(shape)) axis = position("axis", axis, std::ssize(shape));
  return reshaped(call, {size_of(shape.first(axis)), size_of(shape.subspan(axis))});
}

Tensor reshape(const Call& call) {
  const Tensor& source = call.input(0);
  Shape shape = call.integers(1);
  const bool zero_copies = call.integer("allowzero", 0) == 0;
  std::int64_t rest = size_of(source.shape);
  for (std::int64_t axis = 0; std::int64_t& size : shape) {
    if (size == 0 && zero_copies) size = source.shape[position("axis", axis, source.rank())];
    if (size > 0) rest /= size;
    ++axis;
  }
  if (const auto open = std::ranges::find(shape, -1); open != shape.end()) *open = rest;
  return reshaped(call, shape);
}

Tensor squeeze(const Call& call) {
  const Tensor& source = call.input(0);
  const Integers axes = distinct_axes(call.list("axes", 1).value_or(Integers{}), source.rank());
  Shape shape;
  for (int axis = 0; axis < source.rank(); ++axis) {
    const bool goes = axes.empty() ? source.shape[axis] == 1 : std::ranges::count(axes, axis) > 0;
    if (!goes) shape.push_back(source.shape[axis]);
  }
  return reshaped(call, shape);
}

Tensor unsqueeze(const Call& call) {
  Shape shape = call.input(0).shape;
  Integers axes = call.list("axes", 1).value_or(Integers{});
  axes = distinct_axes(axes, std::ssize(shape) + std::ssize(axes));
  std::ranges::sort(axes);
  for (const std::int64_t axis : axes) shape.insert(shape.begin() + axis, 1);
  return reshaped(call, shape);
}

Tensor transpose(const Call& call) {
  const Tensor& source = call.input(0);
  Integers reversed = first_axes(source.rank());
  std::ranges::reverse(reversed);
  const Integers order = distinct_axes(call.attribute<Integers>("perm", reversed), source.rank());
  if (order.size() != reversed.size()) throw Error("it must name every axis");
  const Integers source_strides = strides_of(source.shape);
  Shape shape;
  Integers strides;
  for (const std::int64_t axis : order) {
    shape.push_back(source.shape[axis]);
    strides.push_back(source_strides[axis]);
  }
  return strided(source, shape, 0, strides, call.allowance);
}

Tensor slice(const Call& call) {
  const Tensor& source = call.input(0);
  const Integers starts = call.list("starts", 1).value_or(Integers{});
  const Integers ends = call.list("ends", 2).value_or(Integers{});
  const Integers axes =
      distinct_axes(call.list("axes", 3).value_or(first_axes(starts.size())), source.rank());
  const Integers steps = call.has(4) ? call.integers(4) : Integers(starts.size(), 1);
  if (starts.empty() || ends.size() != starts.size() || axes.size() != starts.size() ||
      steps.size() != starts.size() || std::ranges::count(steps, 0) > 0) {
    throw Error("it needs a start, an end and a step other than 0 for each axis");
  }
  Shape shape = source.shape;
  Integers strides = strides_of(shape);
  std::int64_t first = 0;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const std::int64_t size = shape[axes[i]];
    const std::int64_t step = std::clamp(steps[i], -size - 1, size + 1);
    const std::int64_t back = step < 0 ? 1 : 0;
    const std::int64_t start = slice_end(starts[i], size, 0, size - back);
    const std::int64_t span = slice_end(ends[i], size, -back, size - back) - start;
    shape[axes[i]] = std::max<std::int64_t>(0, (span + step + (step < 0 ? 1 : -1)) / step);
    first += start * strides[axes[i]];
    strides[axes[i]] *= step;
  }
  return strided(source, shape, first, strides, call.allowance);
}

std::vector<Tensor> split_up(const Call& call) {
  const Tensor& source = call.input(0);
  const std::int64_t axis = position("axis", call.integer("axis", 0), source.rank());
  const std::int64_t whole = source.shape[axis];
  const std::int64_t parts = std::ssize(call.node.outputs);
  Integers even(parts, (whole + parts - 1) / parts);
  even.back() = whole - even.front() * (parts - 1);
  const Integers strides = strides_of(source.shape);
  std::vector<Tensor> results;
  std::int64_t start = 0;
  for (const std::int64_t size : call.list("split", 1).value_or(even)) {
    if (size > whole - start || std::ssize(results) == parts) break;
    Shape shape = source.shape;
    shape[axis] = size;
    results.push_back(strided(source, shape, start * strides[axis], strides, call.allowance));
    start += size;
  }
  if (start != whole || call.integer("num_outputs", parts) != std::ssize(results)) {
    throw Error("its {} parts don't add up to {}", parts, whole);
  }
  return results;
}

// Appends block number `block` of those that `source` has from `axis` on.
void append_block(const Tensor& source, std::int64_t axis, std::int64_t block, Tensor& result) {
  const std::int64_t size = size_of(std::span(source.shape).subspan(axis));
  std::copy_n(source.terms.begin() + block * size, size, std::back_inserter(result.terms));
}

Tensor concat(const Call& call) {
  Shape shape = call.input(0).shape;
  const std::int64_t axis = position("axis", call.integer("axis"), std::ssize(shape));
  std::int64_t total = 0;
  for (std::size_t i = 0; i < call.inputs.size(); ++i) {
    const Shape& part = call.input(i).shape;
    if (part.size() == shape.size()) shape[axis] = part[axis];
    if (part != shape) {
      throw Error("the shapes {} and {} can't be joined", text_of(call.input(0).shape),
                  text_of(part));
    }
    total += part[axis];
  }
  shape[axis] = total;
  Tensor result = empty_tensor(shape, call.input(0).type, call.allowance);
  for (std::int64_t block = 0; block < size_of(std::span(shape).first(axis)); ++block) {
    call.allowance.spend(call.inputs.size());
    for (const Tensor* part : call.inputs) append_block(*part, axis, block, result);
  }
  return result;
}

Tensor gather(const Call& call) {
  const Tensor& source = call.input(0);
  const std::int64_t axis = position("axis", call.integer("axis", 0), source.rank());
  const std::int64_t size = source.shape[axis];
  const Integers indices = call.integers(1);
  Shape shape = source.shape;
  shape.insert(shape.erase(shape.begin() + axis), call.input(1).shape.begin(),
               call.input(1).shape.end());
  Tensor result = empty_tensor(shape, source.type, call.allowance);
  for (std::int64_t block = 0; block < size_of(std::span(shape).first(axis)); ++block) {
    for (const std::int64_t index : indices) {
      append_block(source, axis + 1, block * size + position("index", index, size), result);
    }
  }
  return result;
}

}  // namespace

std::vector<Operator> shape_operators() {
  return {
      {"Constant",
       {"value", "value_int", "value_ints", "value_float", "value_floats"},
       single(constant)},
      {"ConstantOfShape", {"value"}, single(constant_of_shape)},
      {"Shape", {"start", "end"}, single(shape_of)},
      {"Identity", {}, single(identity)},
      {"Dropout", {"ratio", "seed"}, single(dropout)},
      {"Expand", {}, single(expand)},
      {"Flatten", {"axis"}, single(flatten)},
      {"Reshape", {"allowzero"}, single(reshape)},
      {"Squeeze", {"axes"}, single(squeeze)},
      {"Unsqueeze", {"axes"}, single(unsqueeze)},
      {"Transpose", {"perm"}, single(transpose)},
      {"Slice", {"starts", "ends", "axes"}, single(slice)},
      {"Split", {"axis", "split", "num_outputs"}, split_up},
      {"Concat", {"axis"}, single(concat)},
      {"Gather", {"axis"}, single(gather)},
  };
}

}  // namespace arena::exchange
