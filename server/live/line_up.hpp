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

// Differs between two settings whose ships could not take over each other's state.
std::string signature(const ArenaSettings& settings);

// What the scoreboard says beside the name of a ship that flies this pilot.
std::string pilot_label(const PilotFile& file);

// Names for ships that have none of their own.
std::vector<std::string> call_signs();

}  // namespace arena
