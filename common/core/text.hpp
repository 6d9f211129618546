// Checks and repairs for text that users type or peers send.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace arena {

// Shows control characters and broken UTF-8 as '?', so the text can't steer a terminal or a log.
std::string printable(std::string_view text);

// A user's word for an error message: printable, in quotes and cut to a sensible length.
std::string in_quotes(std::string_view text);

// Printable, and safe inside HTML or SVG.
std::string markup_escaped(std::string_view text);

std::string lower_case(std::string_view text);

// Drops a byte-order mark and surrounding white space.
std::string_view trimmed(std::string_view text);

std::vector<std::string> split(std::string_view text, char separator);

std::string joined(std::span<const std::string> words, std::string_view separator = ", ");

// Throws unless `name` is fit for an arena or a ship. `what` names it in the message.
void check_name(std::string_view what, std::string_view name);

// The index of `word` in `choices`, in any letter case. Throws with the nearest choice otherwise.
std::size_t choose(std::string_view what, std::string_view word,
                   std::span<const std::string> choices);

// The element of `items` whose `name` is `word`, as `choose` finds it.
template <class Items>
auto& choose_named(std::string_view what, std::string_view word, Items& items) {
  for (auto& item : items) {
    if (item.name == word) return item;
  }
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return items[choose(what, word, names)];
}

}  // namespace arena
