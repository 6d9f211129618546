// Records one match for spectators, and checks a recording against a new simulation.
#pragma once

#include "common/contest/series.hpp"
#include "common/wire/recording.hpp"

namespace arena {

struct Contender {
  std::string name;
  std::shared_ptr<const Pilot> pilot;
};

std::vector<const Pilot*> pilots_of(std::span<const Contender> contenders);

// Match number `index` of a series, with a clock and, at the end, the winner.
std::string record_match(const Series& series, std::span<const Contender> contenders, int index);

// `known` must include the recording's pilots. Throws unless every frame and the end are the same.
void verify_recording(Recording& recording, const GameInfo& game, std::span<const Pilot> known);

}  // namespace arena
