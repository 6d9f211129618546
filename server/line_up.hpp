// Turns an arena's settings into the ships that fly in it.
#pragma once

#include "common/match/match.hpp"
#include "server/settings.hpp"

namespace arena {

struct LineUp {
  MatchSpec spec;
  std::vector<Stage::Squad> labels;  // one for each squad of the specification
};

// Takes a moment if any squad is to practise first.
LineUp line_up(const ArenaSettings& settings, std::uint64_t seed);

// Names for ships that have none of their own.
std::vector<std::string> call_signs();

}  // namespace arena
