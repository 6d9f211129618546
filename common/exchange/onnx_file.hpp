// The parts of an ONNX model that describe a pilot, as plain data, and their bytes in a file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace arena::exchange {

using Integers = std::vector<std::int64_t>;
using Shape = Integers;

// Numbered as in ONNX, which has more.
enum class NumberType {
  float32 = 1,
  int32 = 6,
  int64 = 7,
  boolean = 9,
  float16 = 10,
  float64 = 11,
  bfloat16 = 16
};

// Its numbers are in one of the last three fields. Nothing about it has been checked.
struct StoredTensor {
  Shape shape;
  NumberType type = NumberType::float32;
  std::vector<double> listed;  // 16-bit floats are listed as their bits
  std::string raw;
  std::map<std::string, std::string> external;  // location, offset and length
};

// Empty for the kinds that no supported operator takes.
using Attribute =
    std::variant<std::monostate, float, std::int64_t, std::vector<float>, Integers, StoredTensor>;

struct Node {
  std::string op;  // with its domain in front, unless that is the standard one
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  std::map<std::string, Attribute> attributes;
};

inline constexpr std::int64_t kDynamic = -1;

// An input or output of the graph.
struct Terminal {
  std::string name;
  std::optional<Shape> shape;
  NumberType type = NumberType::float32;
};

struct Model {
  std::int64_t opset = 13;
  std::vector<Terminal> inputs;
  std::vector<Terminal> outputs;
  std::vector<Node> nodes;  // each after those that it reads
  std::map<std::string, StoredTensor> weights;
  std::string producer;
  std::string description;
  std::map<std::string, std::string> metadata;
};

Model decode_onnx(std::string_view bytes);
std::string encode_onnx(const Model& model);

}  // namespace arena::exchange
