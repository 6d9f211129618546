// The arenas of a soak: one that is sent whole, and one large enough to be sent in tiles.
#pragma once

#include <fmt/core.h>

#include "tests/load/scenarios.hpp"

namespace arena::load {

inline constexpr const char* kSmallArena = "small";
inline constexpr const char* kLargeArena = "large";

inline std::string soak_settings() {
  constexpr int kLargeShips = 3000;
  constexpr auto kArena = "[[arena]]\nname = '{}'\nships = {}\nlearner = 'quick'\n";
  return fmt::format(kArena, kSmallArena, kCrowdShips) +
         fmt::format(kArena, kLargeArena, kLargeShips);
}

}  // namespace arena::load
