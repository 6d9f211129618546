// Reads and sets the float fields of a game's or a crew's state by name.
#pragma once

#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "common/core/state.hpp"

namespace arena::test {

// A name that is shown several times gets its numbers one after another.
using Fields = std::map<std::string, std::vector<float>, std::less<>>;

struct FieldVisitor final : StateVisitor {
  bool writes() const override { return setting; }

  void visit(std::string_view name, std::span<std::byte> bytes, bool /*per_ship*/) override {
    const std::size_t count = bytes.size() / sizeof(float);
    if (count == 0 || (setting && !fields.contains(name))) return;
    std::vector<float>& numbers = fields[std::string(name)];
    if (setting) {
      std::memcpy(bytes.data(), numbers.data(), std::min(count, numbers.size()) * sizeof(float));
      numbers.erase(numbers.begin(),
                    numbers.begin() + static_cast<int>(std::min(count, numbers.size())));
    } else {
      numbers.resize(numbers.size() + count);
      std::memcpy(&numbers[numbers.size() - count], bytes.data(), count * sizeof(float));
    }
  }

  Fields fields;
  bool setting = false;
};

template <class Stateful>
Fields get_fields(Stateful& stateful) {
  FieldVisitor visitor;
  stateful.visit_state(visitor);
  return visitor.fields;
}

template <class Stateful>
void set_fields(Stateful& stateful, Fields fields) {
  FieldVisitor visitor;
  visitor.fields = std::move(fields);
  visitor.setting = true;
  stateful.visit_state(visitor);
}

}  // namespace arena::test
