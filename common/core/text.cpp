#include "common/core/text.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <numeric>
#include <tuple>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"

namespace arena {
namespace {

constexpr std::size_t kQuotedBytes = 60;

bool is_control(char32_t code) {
  const bool reorders_text =
      (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || reorders_text;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string printable(std::string_view text) {
  namespace utf = boost::locale::utf;
  std::string result;
  for (auto next = text.begin(); next != text.end();) {
    const auto start = next;
    const utf::code_point code = utf::utf_traits<char>::decode(next, text.end());
    if (code == utf::illegal || code == utf::incomplete || is_control(code)) {
      result += '?';
    } else {
      result.append(start, next);
    }
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  return fmt::format("'{}{}'", printable(text.substr(0, kQuotedBytes)),
                     text.size() > kQuotedBytes ? "..." : "");
}

std::string markup_escaped(std::string_view text) {
  std::string result;
  for (const char letter : printable(text)) {
    const bool special = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
    result += special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return result;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return result;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  constexpr std::string_view kBlanks = " \t\r\n";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> words(1);
  for (const char letter : text) {
    if (letter == separator) {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  return words;
}

std::string joined(std::span<const std::string> words, std::string_view separator) {
  std::string result;
  for (const std::string& word : words) {
    if (&word != words.data()) result += separator;
    result += word;
  }
  return result;
}

void check_name(std::string_view what, std::string_view name) {
  if (name.empty() || name.size() > limits::kNameBytes) {
    throw Error("{} {} must be 1 to {} bytes long", what, in_quotes(name), limits::kNameBytes);
  }
  if (printable(name) != name || trimmed(name) != name) {
    throw Error("{} {} has a control character, or a space at one end", what, in_quotes(name));
  }
}

std::size_t choose(std::string_view what, std::string_view word,
                   std::span<const std::string> choices) {
  const std::string wanted = lower_case(trimmed(word).substr(0, 4 * kQuotedBytes));
  std::size_t nearest = 0;
  std::size_t least = SIZE_MAX;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const std::size_t distance = edit_distance(wanted, lower_case(choices[i]));
    if (distance == 0) return i;
    if (distance < least) std::tie(nearest, least) = std::pair(i, distance);
  }
  const std::string hint = least <= 2 ? fmt::format("did you mean '{}'? ", choices[nearest]) : "";
  throw Error("unknown {} {}; {}choose from: {}", what, in_quotes(word), hint, joined(choices));
}

}  // namespace arena
