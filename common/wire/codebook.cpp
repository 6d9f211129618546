#include "common/wire/codebook.hpp"

#include <algorithm>
#include <numeric>

#include "common/core/error.hpp"
#include "common/wire/packing.hpp"

namespace arena {
namespace {

using Lengths = std::array<std::uint8_t, kTokens>;
using Weights = std::array<std::uint64_t, kTokens>;

// Huffman's method, with a queue of sorted leaves and one of joined nodes.
Lengths shortest_codes(const Weights& weights) {
  std::vector<std::pair<std::uint64_t, int>> nodes;  // a weight, and a leaf's token
  for (int token = 0; token < kTokens; ++token) {
    if (weights[token] > 0) nodes.emplace_back(weights[token], token);
  }
  std::ranges::sort(nodes);
  const std::size_t leaves = nodes.size();
  std::vector<std::size_t> parents(2 * leaves - 1);
  for (std::size_t leaf = 0, joined = leaves; nodes.size() < parents.size();) {
    const auto take_lightest = [&] {
      const bool is_leaf = leaf < leaves && (joined == nodes.size() || nodes[leaf] < nodes[joined]);
      const std::size_t node = is_leaf ? leaf++ : joined++;
      parents[node] = nodes.size();
      return nodes[node].first;
    };
    const std::uint64_t lightest = take_lightest();
    nodes.emplace_back(lightest + take_lightest(), kTokens);
  }
  std::vector<std::uint8_t> depths(nodes.size());
  Lengths lengths{};
  for (std::size_t node = nodes.size() - 1; node-- > 0;) {
    depths[node] = depths[parents[node]] + 1;
    if (node < leaves) lengths[nodes[node].second] = depths[node];
  }
  return lengths;
}

// Rare numbers give up their tokens until no code is too long. Every width keeps one.
Lengths code_lengths(const TokenTally::value_type& counts) {
  const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  for (std::uint64_t least = (total >> kLongestCode) + 1;; least += least / 2 + 1) {
    Weights weights{};
    for (std::uint32_t token = 0; token < kTokens; ++token) {
      if (counts[token] == 0) continue;
      const bool rare = token < kSmallNumbers && counts[token] <= least;
      weights[rare ? kSmallNumbers + width_of(token) : token] += counts[token];
    }
    for (auto& weight : std::span(weights).last(kWidths)) weight = std::max(weight, least);
    const Lengths lengths = shortest_codes(weights);
    if (std::ranges::max(lengths) <= kLongestCode) return lengths;
  }
}

std::uint32_t reversed(std::uint32_t bits, int length) {
  std::uint32_t result = 0;
  for (int bit = 0; bit < length; ++bit) result = (result << 1) | ((bits >> bit) & 1);
  return result;
}

}  // namespace

Codebook::Codebook(const TokenTally& tally) {
  for (const auto& counts : tally) lengths_.push_back(code_lengths(counts));
  assign_codes();
}

Codebook::Codebook(std::string_view bytes, int contexts) : lengths_(contexts) {
  Unpacker in(bytes, lengths_.size() * kTokens);
  for (Lengths& lengths : lengths_) {
    int room = 1 << kLongestCode;
    for (std::uint8_t& length : lengths) {
      const std::uint32_t wanted = in.take();
      if (wanted > kLongestCode) throw Error("a codebook has a code that is too long");
      length = wanted;
      if (length > 0) room -= 1 << (kLongestCode - length);
    }
    if (room != 0) throw Error("a codebook's codes don't fit together");
  }
  in.expect_end();
  assign_codes();
}

// Canonical codes, as in Deflate, and like them written with their first bit lowest.
void Codebook::assign_codes() {
  for (const Lengths& lengths : lengths_) {
    std::array<std::uint32_t, kLongestCode + 2> next{};
    for (const int length : lengths) {
      if (length > 0) ++next[length + 1];
    }
    for (int length = 1; length <= kLongestCode; ++length) {
      next[length] = (next[length - 1] + next[length]) << 1;
    }
    Codes& codes = codes_.emplace_back();
    for (int token = 0; token < kTokens; ++token) {
      const std::uint8_t length = lengths[token];
      if (length > 0) codes[token] = {reversed(next[length]++, length), length};
    }
    for (int width = 0; width <= width_of(kSmallNumbers - 1); ++width) {
      const Code of_width = codes[kSmallNumbers + width];
      const auto length = static_cast<std::uint32_t>(of_width.length + bits_after(width));
      const std::uint32_t first = (1U << width) / 2;
      for (std::uint32_t number = first; number < (1U << width); ++number) {
        if (lengths[number] > 0) continue;
        codes[number] = {of_width.bits | ((number - first) << of_width.length), length};
      }
    }
  }
}

std::string Codebook::bytes() const {
  Run run;
  for (const Lengths& lengths : lengths_) {
    for (const std::uint8_t length : lengths) run.put(length);
  }
  return pack({&run, 1});
}

std::int64_t Codebook::bits_for(const TokenTally& tally) const {
  std::int64_t bits = 0;
  for (std::size_t context = 0; context < tally.size(); ++context) {
    for (int token = 0; token < kTokens; ++token) {
      bits += std::int64_t{tally[context][token]} * codes_[context][token].length;
    }
  }
  return bits;
}

CodeTables::CodeTables(const Codebook& book) : tables_(book.lengths_.size()) {
  for (std::size_t context = 0; context < tables_.size(); ++context) {
    Table& table = tables_[context];
    for (int token = 0; token < kTokens; ++token) {
      const std::uint8_t length = book.lengths_[context][token];
      if (length == 0) continue;
      for (std::size_t at = book.codes_[context][token].bits; at < table.size();
           at += 1 << length) {
        table[at] = {static_cast<std::uint16_t>(token), length};
      }
    }
  }
}

void NumberReader::refuse_end() {
  throw Error("a frame's tiles are cut short");
}

}  // namespace arena
