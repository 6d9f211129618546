// Runs of variable-length integers, compressed together.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace arena {

// Maps 0, -1, 1, -2... to 0, 1, 2, 3..., so that small differences make short numbers.
inline std::uint32_t zigzag(std::uint32_t value) {
  return (value << 1) ^ (0 - (value >> 31));
}
inline std::uint32_t unzigzag(std::uint32_t value) {
  return (value >> 1) ^ (0 - (value & 1));
}

inline constexpr std::size_t kMaxVarintBytes = 5;

// Numbers of one kind. Each run is compressed with its own code table.
class Run {
 public:
  void put(std::uint32_t value) {
    for (; value >= 0x80; value >>= 7) bytes_.push_back(static_cast<char>(value | 0x80));
    bytes_.push_back(static_cast<char>(value));
  }
  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

std::string pack(std::span<const Run> runs);

// Reads packed runs back as one. Throws on damage.
class Unpacker {
 public:
  Unpacker(std::string_view packed, std::size_t max_numbers);

  std::uint32_t take() {
    // Most numbers are one byte.
    if (next_ < bytes_.size() && bytes_[next_] < 0x80) return bytes_[next_++];
    return take_long();
  }
  void expect_end() const;

 private:
  std::uint32_t take_long();

  std::vector<std::uint8_t> bytes_;
  std::size_t next_ = 0;
};

}  // namespace arena
