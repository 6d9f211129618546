// The one exception for bad input. Its message tells a user what to change.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace arena {

class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> message, Args&&... args)
      : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

}  // namespace arena
