#include "common/exchange/onnx_file.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>
#include <onnx/onnx_pb.h>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"

namespace arena::exchange {
namespace {

namespace protobuf = google::protobuf;
using onnx::AttributeProto;

// The oldest that has opset 13, so that old runtimes read it too.
constexpr int kIrVersion = 7;

// Two bytes of a file can parse into hundreds in memory, so fields are counted beforehand.
bool count_fields(protobuf::io::CodedInputStream& in, const protobuf::Descriptor& type,
                  int& count) {
  using Wire = protobuf::internal::WireFormatLite;
  while (const std::uint32_t tag = in.ReadTag()) {
    if (++count > limits::kOnnxFields) {
      throw Error("the model has more than the limit of {} fields", limits::kOnnxFields);
    }
    const Wire::WireType wire = Wire::GetTagWireType(tag);
    const auto* field = type.FindFieldByNumber(Wire::GetTagFieldNumber(tag));
    if (!field || !field->message_type() || wire != Wire::WIRETYPE_LENGTH_DELIMITED) {
      if (wire == Wire::WIRETYPE_START_GROUP || !Wire::SkipField(&in, tag)) return false;
      continue;
    }
    int length = 0;
    if (!in.ReadVarintSizeAsInt(&length)) return false;
    const auto [limit, depth_left] = in.IncrementRecursionDepthAndPushLimit(length);
    if (depth_left < 0 || !count_fields(in, *field->message_type(), count) ||
        !in.DecrementRecursionDepthAndPopLimit(limit)) {
      return false;
    }
  }
  return true;
}

bool parse(std::string_view bytes, onnx::ModelProto& model) {
  const int size = static_cast<int>(bytes.size());
  protobuf::io::CodedInputStream in(reinterpret_cast<const std::uint8_t*>(bytes.data()), size);
  int fields = 0;
  return count_fields(in, *onnx::ModelProto::descriptor(), fields) &&
         model.ParseFromArray(bytes.data(), size) && model.has_graph();
}

bool is_standard(const std::string& domain) {
  return domain.empty() || domain == "ai.onnx";
}

template <class Entries>
std::map<std::string, std::string> read_entries(const Entries& in) {
  std::map<std::string, std::string> entries;
  for (const auto& entry : in) entries[entry.key()] = entry.value();
  return entries;
}

template <class Entries>
void write_entries(const std::map<std::string, std::string>& entries, Entries& out) {
  for (const auto& [key, value] : entries) {
    auto& entry = *out.Add();
    entry.set_key(key);
    entry.set_value(value);
  }
}

StoredTensor read_tensor(const onnx::TensorProto& in) {
  StoredTensor tensor{.shape = {in.dims().begin(), in.dims().end()},
                      .type = static_cast<NumberType>(in.data_type()),
                      .raw = in.raw_data()};
  const auto list = [&](const auto&... lists) {
    (tensor.listed.insert(tensor.listed.end(), lists.begin(), lists.end()), ...);
  };
  list(in.float_data(), in.double_data(), in.int32_data(), in.int64_data());
  if (in.data_location() == onnx::TensorProto::EXTERNAL) {
    tensor.external = read_entries(in.external_data());
  }
  return tensor;
}

void write_tensor(const StoredTensor& tensor, onnx::TensorProto& out) {
  out.mutable_dims()->Add(tensor.shape.begin(), tensor.shape.end());
  out.set_data_type(static_cast<int>(tensor.type));
  for (const double number : tensor.listed) {
    if (tensor.type == NumberType::float32) {
      out.add_float_data(static_cast<float>(number));
    } else if (tensor.type == NumberType::float64) {
      out.add_double_data(number);
    } else if (tensor.type == NumberType::int64) {
      out.add_int64_data(static_cast<std::int64_t>(number));
    } else {
      out.add_int32_data(static_cast<std::int32_t>(number));
    }
  }
  if (!tensor.raw.empty()) out.set_raw_data(tensor.raw);
  if (!tensor.external.empty()) out.set_data_location(onnx::TensorProto::EXTERNAL);
  write_entries(tensor.external, *out.mutable_external_data());
}

Attribute read_attribute(const onnx::AttributeProto& in) {
  switch (in.type()) {
    case AttributeProto::FLOAT:
      return in.f();
    case AttributeProto::INT:
      return in.i();
    case AttributeProto::FLOATS:
      return std::vector<float>(in.floats().begin(), in.floats().end());
    case AttributeProto::INTS:
      return Integers(in.ints().begin(), in.ints().end());
    case AttributeProto::TENSOR:
      return read_tensor(in.t());
    default:
      return {};
  }
}

void write_attribute(const Attribute& attribute, onnx::AttributeProto& out) {
  if (const auto* number = std::get_if<float>(&attribute)) {
    out.set_type(AttributeProto::FLOAT);
    out.set_f(*number);
  } else if (const auto* integer = std::get_if<std::int64_t>(&attribute)) {
    out.set_type(AttributeProto::INT);
    out.set_i(*integer);
  } else if (const auto* numbers = std::get_if<std::vector<float>>(&attribute)) {
    out.set_type(AttributeProto::FLOATS);
    out.mutable_floats()->Add(numbers->begin(), numbers->end());
  } else if (const auto* integers = std::get_if<Integers>(&attribute)) {
    out.set_type(AttributeProto::INTS);
    out.mutable_ints()->Add(integers->begin(), integers->end());
  } else if (const auto* tensor = std::get_if<StoredTensor>(&attribute)) {
    out.set_type(AttributeProto::TENSOR);
    write_tensor(*tensor, *out.mutable_t());
  }
}

Node read_node(const onnx::NodeProto& in) {
  Node node{is_standard(in.domain()) ? in.op_type() : in.domain() + "." + in.op_type(),
            {in.input().begin(), in.input().end()},
            {in.output().begin(), in.output().end()}};
  for (const auto& each : in.attribute()) node.attributes[each.name()] = read_attribute(each);
  return node;
}

void write_node(const Node& node, onnx::NodeProto& out) {
  out.set_op_type(node.op);
  for (const std::string& input : node.inputs) out.add_input(input);
  for (const std::string& output : node.outputs) out.add_output(output);
  for (const auto& [name, attribute] : node.attributes) {
    onnx::AttributeProto& each = *out.add_attribute();
    each.set_name(name);
    write_attribute(attribute, each);
  }
}

Terminal read_terminal(const onnx::ValueInfoProto& in) {
  const auto& tensor = in.type().tensor_type();
  Terminal terminal{.name = in.name(), .type = static_cast<NumberType>(tensor.elem_type())};
  if (tensor.has_shape()) terminal.shape.emplace();
  for (const auto& dimension : tensor.shape().dim()) {
    terminal.shape->push_back(dimension.dim_value() > 0 ? dimension.dim_value() : kDynamic);
  }
  return terminal;
}

void write_terminal(const Terminal& terminal, onnx::ValueInfoProto& out) {
  out.set_name(terminal.name);
  auto& tensor = *out.mutable_type()->mutable_tensor_type();
  tensor.set_elem_type(static_cast<int>(terminal.type));
  for (const std::int64_t size : terminal.shape.value_or(Shape{})) {
    auto& dimension = *tensor.mutable_shape()->add_dim();
    if (size == kDynamic) {
      dimension.set_dim_param("batch");
    } else {
      dimension.set_dim_value(size);
    }
  }
}

}  // namespace

Model decode_onnx(std::string_view bytes) {
  if (bytes.size() > limits::kOnnxBytes) {
    throw Error("the model is larger than the limit of {} bytes", limits::kOnnxBytes);
  }
  onnx::ModelProto in;
  Model model{.opset = 0};
  if (parse(bytes, in)) {
    for (const auto& set : in.opset_import()) {
      if (is_standard(set.domain())) model.opset = set.version();
    }
  }
  if (model.opset == 0) throw Error("this is not an ONNX model, or it is truncated or damaged");
  const onnx::GraphProto& graph = in.graph();
  for (const auto& input : graph.input()) model.inputs.push_back(read_terminal(input));
  for (const auto& output : graph.output()) model.outputs.push_back(read_terminal(output));
  for (const auto& node : graph.node()) model.nodes.push_back(read_node(node));
  for (const auto& tensor : graph.initializer()) {
    if (!model.weights.emplace(tensor.name(), read_tensor(tensor)).second) {
      throw Error("the model defines {} twice", in_quotes(tensor.name()));
    }
  }
  model.producer = in.producer_name();
  model.description = in.doc_string();
  model.metadata = read_entries(in.metadata_props());
  return model;
}

std::string encode_onnx(const Model& model) {
  onnx::ModelProto out;
  out.set_ir_version(kIrVersion);
  out.add_opset_import()->set_version(model.opset);
  out.set_producer_name(model.producer);
  out.set_doc_string(model.description);
  write_entries(model.metadata, *out.mutable_metadata_props());
  onnx::GraphProto& graph = *out.mutable_graph();
  graph.set_name("pilot");
  for (const Terminal& input : model.inputs) write_terminal(input, *graph.add_input());
  for (const Terminal& output : model.outputs) write_terminal(output, *graph.add_output());
  for (const Node& node : model.nodes) write_node(node, *graph.add_node());
  for (const auto& [name, tensor] : model.weights) {
    onnx::TensorProto& each = *graph.add_initializer();
    each.set_name(name);
    write_tensor(tensor, each);
  }
  return out.SerializeAsString();
}

}  // namespace arena::exchange
