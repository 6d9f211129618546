// The rule for names that one person chooses and everyone sees.
#pragma once

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace arena {

// Names are escaped wherever they go. This also keeps out those that only an attack would want.
inline void check_public_name(std::string_view what, std::string_view name) {
  check_name(what, name);
  if (name.find_first_of("=+-@") == 0 || name.find_first_of("<>:") != std::string_view::npos) {
    throw Error("{} {} can't start with = + - or @, or contain < > or :", what, in_quotes(name));
  }
}

}  // namespace arena
