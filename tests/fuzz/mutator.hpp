// Edits Protobuf messages of any schema field by field, at any depth, and keeps their lengths
// right. An edit of plain bytes seldom leaves a nested message that still parses.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/core/random.hpp"

namespace arena::fuzz {

class Mutator {
 public:
  // Changes bytes whose structure is unknown.
  using EditBytes = std::function<void(std::string&)>;

  Mutator(std::uint64_t seed, EditBytes edit_bytes)
      : random_(seed, Purpose::mutation), edit_bytes_(std::move(edit_bytes)) {}

  void mutate(std::string& message);
  // Copies a field of `donor` to the like place in `message`.
  void cross(std::string& message, const std::string& donor);

 private:
  struct Field;
  using Fields = std::vector<Field>;

  static Fields parse(const std::string& message);
  static std::string serialize(const Fields& fields);

  bool one_in(int count) { return random_.below(count) == 0; }
  int pick(const Fields& fields);
  void mutate_value(Field& field);
  void mutate_leaf(std::string& bytes);
  std::uint64_t next_integer(std::uint64_t old);
  std::uint32_t next_float(std::uint32_t old_bits);

  Random random_;
  EditBytes edit_bytes_;
};

}  // namespace arena::fuzz
