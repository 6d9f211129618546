// Huffman codes for numbers, one for each context, that all tiles of an arena share. A tile is too
// small to carry code tables of its own.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace arena {

static_assert(std::endian::native == std::endian::little);

// A number is sent as a token. A small one may have its own; any other goes by that of its width in
// bits, followed by the bits below its highest. The last token is followed by all 32.
inline constexpr std::uint32_t kSmallNumbers = 256;
inline constexpr int kWidths = 18;
inline constexpr int kTokens = kSmallNumbers + kWidths;
inline constexpr int kLongestCode = 11;
inline constexpr int kMostBytesPerNumber = 6;

inline int width_of(std::uint32_t number) {
  return std::min(static_cast<int>(std::bit_width(number)), kWidths - 1);
}
inline int bits_after(int width) {
  return width == kWidths - 1 ? 32 : std::max(width - 1, 0);
}

// How often each token was wanted, by context.
using TokenTally = std::vector<std::array<std::uint32_t, kTokens>>;

class Codebook {
 public:
  explicit Codebook(const TokenTally& tally);
  // Throws unless the bytes hold so many whole prefix codes.
  Codebook(std::string_view bytes, int contexts);

  std::string bytes() const;
  std::int64_t bits_for(const TokenTally& tally) const;

 private:
  friend class NumberWriter;
  friend class CodeTables;
  using Lengths = std::array<std::uint8_t, kTokens>;  // 0: the token has no code
  struct Code {
    std::uint32_t bits : 24;
    std::uint32_t length : 8;
  };
  using Codes = std::array<Code, kTokens>;

  void assign_codes();

  std::vector<Lengths> lengths_;
  // For a small number with no token of its own, the code of its width and the bits after that.
  std::vector<Codes> codes_;
};

class NumberWriter {
 public:
  // `to` must have room for kMostBytesPerNumber a number, and eight more.
  NumberWriter(const Codebook& book, TokenTally& tally, char* to)
      : codes_(book.codes_.data()), tally_(tally.data()), next_(to) {}

  [[gnu::always_inline]] void put(int context, std::uint32_t number) {
    const bool small = number < kSmallNumbers;
    const int token = static_cast<int>(small ? number : kSmallNumbers + width_of(number));
    ++tally_[context][token];
    const Codebook::Code code = codes_[context][token];
    waiting_ |= std::uint64_t{code.bits} << count_;
    count_ += code.length;
    if (!small) [[unlikely]] {
      const int extra = bits_after(width_of(number));
      waiting_ |= (number & ((std::uint64_t{1} << extra) - 1)) << count_;
      count_ += extra;
    }
    std::memcpy(next_, &waiting_, sizeof waiting_);
    next_ += count_ / 8;
    waiting_ >>= count_ & ~7U;
    count_ %= 8;
  }
  char* end() const { return next_ + (count_ > 0 ? 1 : 0); }

 private:
  const Codebook::Codes* codes_;
  TokenTally::value_type* tally_;
  char* next_;
  std::uint64_t waiting_ = 0;
  unsigned count_ = 0;
};

// A codebook turned round, for reading.
class CodeTables {
 public:
  explicit CodeTables(const Codebook& book);

 private:
  friend class NumberReader;
  struct Entry {
    std::uint16_t token : 12;
    std::uint16_t length : 4;
  };
  using Table = std::array<Entry, 1 << kLongestCode>;

  std::vector<Table> tables_;
};

class NumberReader {
 public:
  static constexpr std::size_t kPadding = 8;

  // `padded` ends with kPadding bytes that are not part of the data.
  NumberReader(const CodeTables& tables, std::string_view padded)
      : tables_(tables.tables_.data()),
        data_(padded.data()),
        end_(8 * (padded.size() - kPadding)) {}

  // Throws past the end.
  [[gnu::always_inline]] std::uint32_t take(int context) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, data_ + position_ / 8, sizeof bits);
    bits >>= position_ % 8;
    const CodeTables::Entry entry = tables_[context][bits % (1 << kLongestCode)];
    position_ += entry.length;
    std::uint32_t number = entry.token;
    if (number >= kSmallNumbers) [[unlikely]] {
      const int width = static_cast<int>(number - kSmallNumbers);
      const std::uint64_t highest = std::uint64_t{1} << bits_after(width);
      number = width == 0 ? 0 : highest | ((bits >> entry.length) & (highest - 1));
      position_ += bits_after(width);
    }
    if (position_ > end_) refuse_end();
    return number;
  }
  void skip_to_next_byte() { position_ = (position_ + 7) / 8 * 8; }
  bool finished() const { return position_ == end_; }

 private:
  [[noreturn]] static void refuse_end();

  const CodeTables::Table* tables_;
  const char* data_;
  std::size_t end_;  // these two in bits
  std::size_t position_ = 0;
};

}  // namespace arena
