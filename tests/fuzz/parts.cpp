#include "tests/fuzz/parts.hpp"

#include <google/protobuf/unknown_field_set.h>

namespace arena::fuzz {

std::string from_parts(const Inputs& parts) {
  google::protobuf::UnknownFieldSet fields;
  for (const std::string& part : parts) fields.AddLengthDelimited(1, part);
  std::string input;
  fields.SerializeToString(&input);
  return input;
}

Inputs parts_of(std::string_view input) {
  google::protobuf::UnknownFieldSet fields;
  if (!fields.ParseFromArray(input.data(), static_cast<int>(input.size()))) return {};
  Inputs parts;
  for (int i = 0; i < fields.field_count(); ++i) {
    if (fields.field(i).type() == google::protobuf::UnknownField::TYPE_LENGTH_DELIMITED) {
      parts.emplace_back(fields.field(i).length_delimited());
    }
  }
  return parts;
}

}  // namespace arena::fuzz
