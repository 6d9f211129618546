// Hashes: a fast one for states and checksums, and one that nobody can forge.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace arena {

class Hasher {
 public:
  template <class Number>
    requires std::is_arithmetic_v<Number>
  void add(Number value) {
    add_bytes(std::as_bytes(std::span(&value, 1)));
  }
  template <class Range>
  void add_all(const Range& values) {
    add_bytes(std::as_bytes(std::span(values)));
  }
  std::uint64_t value() const { return value_; }

 private:
  void add_bytes(std::span<const std::byte> bytes);

  std::uint64_t value_ = 0;
};

// In hexadecimal.
std::string sha256(std::string_view bytes);

}  // namespace arena
