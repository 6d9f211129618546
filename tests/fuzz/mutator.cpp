#include "tests/fuzz/mutator.hpp"

#include <google/protobuf/unknown_field_set.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstring>

namespace arena::fuzz {
namespace {

using google::protobuf::UnknownField;
using google::protobuf::UnknownFieldSet;

constexpr int kHighestFieldNumber = 32;
constexpr std::array kNewFieldTypes{UnknownField::TYPE_VARINT, UnknownField::TYPE_FIXED32,
                                    UnknownField::TYPE_LENGTH_DELIMITED};
constexpr std::array kOddFloats{0.0f, 1.0f,  0.5f,    1e-3f,   1e3f,         1e6f,     1e7f, 1e9f,
                                3e9f, 1e15f, FLT_MIN, FLT_MAX, FLT_TRUE_MIN, INFINITY, NAN};

}  // namespace

struct Mutator::Field {
  int number;
  UnknownField::Type type;
  std::uint64_t bits = 0;
  std::string bytes;
};

// None, unless the bytes are a message.
Mutator::Fields Mutator::parse(const std::string& message) {
  UnknownFieldSet set;
  if (!set.ParseFromString(message)) return {};
  Fields fields;
  for (int i = 0; i < set.field_count(); ++i) {
    const UnknownField& in = set.field(i);
    Field& field = fields.emplace_back(Field{in.number(), in.type()});
    switch (in.type()) {
      case UnknownField::TYPE_VARINT:
        field.bits = in.varint();
        break;
      case UnknownField::TYPE_FIXED32:
        field.bits = in.fixed32();
        break;
      case UnknownField::TYPE_FIXED64:
        field.bits = in.fixed64();
        break;
      case UnknownField::TYPE_LENGTH_DELIMITED:
        field.bytes = in.length_delimited();
        break;
      default:
        return {};
    }
  }
  return fields;
}

std::string Mutator::serialize(const Fields& fields) {
  UnknownFieldSet set;
  for (const Field& field : fields) {
    switch (field.type) {
      case UnknownField::TYPE_VARINT:
        set.AddVarint(field.number, field.bits);
        break;
      case UnknownField::TYPE_FIXED32:
        set.AddFixed32(field.number, static_cast<std::uint32_t>(field.bits));
        break;
      case UnknownField::TYPE_FIXED64:
        set.AddFixed64(field.number, field.bits);
        break;
      default:
        set.AddLengthDelimited(field.number, field.bytes);
    }
  }
  std::string message;
  set.SerializeToString(&message);
  return message;
}

void Mutator::mutate(std::string& message) {
  Fields fields = parse(message);
  // Text and packed numbers can pass for a message, and an empty message for empty text.
  if (fields.empty() ? !message.empty() || one_in(2) : one_in(32)) return mutate_leaf(message);
  const int count = static_cast<int>(fields.size());
  if (count == 0 || one_in(16)) {
    fields.push_back({1 + random_.below(kHighestFieldNumber),
                      kNewFieldTypes[random_.below(kNewFieldTypes.size())]});
    mutate_value(fields.back());
  } else if (one_in(24)) {
    fields.erase(fields.begin() + random_.below(count));
  } else if (one_in(24)) {
    const Field copy = fields[random_.below(count)];
    fields.insert(fields.begin() + random_.below(count + 1), copy);
  } else {
    mutate_value(fields[pick(fields)]);
  }
  message = serialize(fields);
}

void Mutator::cross(std::string& message, const std::string& donor) {
  Fields fields = parse(message);
  const Fields gifts = parse(donor);
  if (fields.empty() || gifts.empty()) {
    message = donor;
    return;
  }
  const Field& gift = gifts[pick(gifts)];
  std::vector<Field*> alike;
  for (Field& field : fields) {
    if (field.number == gift.number && field.type == gift.type) alike.push_back(&field);
  }
  if (alike.empty() || one_in(4)) {
    fields.insert(fields.begin() + random_.below(static_cast<int>(fields.size()) + 1), gift);
  } else {
    Field& field = *alike[random_.below(static_cast<int>(alike.size()))];
    field.bits = gift.bits;
    cross(field.bytes, gift.bytes);
  }
  message = serialize(fields);
}

// Long fields hold more to change, but not in proportion: most of their bytes are weights or
// corners.
int Mutator::pick(const Fields& fields) {
  int chosen = 0;
  for (int index = 0, total = 0; const Field& field : fields) {
    const int weight = 2 + static_cast<int>(std::bit_width(field.bytes.size()));
    total += weight;
    if (random_.below(total) < weight) chosen = index;
    ++index;
  }
  return chosen;
}

void Mutator::mutate_value(Field& field) {
  if (field.type == UnknownField::TYPE_LENGTH_DELIMITED) {
    mutate(field.bytes);
  } else if (field.type == UnknownField::TYPE_FIXED32) {
    field.bits = next_float(static_cast<std::uint32_t>(field.bits));
  } else {
    field.bits = next_integer(field.bits);
  }
}

void Mutator::mutate_leaf(std::string& bytes) {
  std::uint32_t bits = 0;
  if (bytes.empty() || bytes.size() % sizeof bits != 0 || one_in(2)) return edit_bytes_(bytes);
  // They may be packed floats.
  char* const place =
      &bytes[sizeof bits * random_.below(static_cast<int>(bytes.size() / sizeof bits))];
  std::memcpy(&bits, place, sizeof bits);
  bits = next_float(bits);
  std::memcpy(place, &bits, sizeof bits);
}

std::uint64_t Mutator::next_integer(std::uint64_t old) {
  const std::uint64_t nudge = random_.below(5) - 2;
  switch (random_.below(5)) {
    case 0:
      return old + nudge;
    case 1:
      return random_.below(20);
    case 2:  // round the ends of the types of integers
      return (std::uint64_t{2} << std::array{6, 7, 14, 15, 30, 31, 62, 63}[random_.below(8)]) +
             nudge;
    case 3:
      return random_.bits() >> random_.below(64);
    default:  // libFuzzer knows what the number has been compared with
      std::string bytes(reinterpret_cast<const char*>(&old), sizeof old);
      edit_bytes_(bytes);
      std::memcpy(&old, bytes.data(), std::min(bytes.size(), sizeof old));
      return old;
  }
}

std::uint32_t Mutator::next_float(std::uint32_t old_bits) {
  if (one_in(4)) return old_bits ^ (1U << random_.below(32));
  const float size = one_in(3) ? std::ldexp(random_.uniform(1, 2), random_.below(40) - 15)
                               : kOddFloats[random_.below(kOddFloats.size())];
  return std::bit_cast<std::uint32_t>(one_in(3) ? -size : size);
}

}  // namespace arena::fuzz
