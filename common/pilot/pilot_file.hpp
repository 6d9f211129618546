// A pilot as it is stored and sent, and the checks that every pilot from outside must pass.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/pilot/pilot.hpp"

namespace arena {

inline constexpr std::uint32_t kPilotFormatVersion = 1;

struct Origin {
  std::string method;
  std::string course;
  std::uint64_t seed = 0;
  int generations = 0;
  std::vector<std::string> parents;  // content hashes
  std::string recipe;                // the command that made it
  bool operator==(const Origin&) const = default;
};

struct PilotFile {
  std::string game;  // that it was made for; it can play any that has its channels
  Pilot pilot;
  Origin origin;
  bool operator==(const PilotFile&) const = default;
};

// Throws unless the net is whole, finite and within the limits.
void check_design(const Design& design);
void check_pilot(const Pilot& pilot);

// Two pilots with the same hash fly the same when frozen.
std::string content_hash(const Pilot& pilot);

// Both throw for a pilot that fails the checks. Decoded text is printable.
std::string encode_pilot(const PilotFile& file);
PilotFile decode_pilot(std::string_view bytes);

// Such as "6-16-4".
std::string shape_text(const Design& design);
std::vector<std::string> channels_of(const std::vector<Port>& ports);

}  // namespace arena
