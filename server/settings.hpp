// What a host can set, in a TOML file or with flags. docs/hosting.md describes each key.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/core/tick.hpp"
#include "common/net/address.hpp"
#include "common/pilot/pilot_file.hpp"

namespace arena {

struct SquadSettings {
  int ships = 1;
  std::string name;
  std::string learner = "quick";
  std::string sensors;
  std::optional<PilotFile> pilot;  // instead of a newborn learner
  std::optional<bool> frozen;      // by default a pilot is, and a newborn is not
  int practice_ticks = 0;
};

struct ArenaSettings {
  std::string name = "main";
  std::string game = "chase";
  std::string course;
  std::string drawing;
  std::optional<std::uint64_t> seed;
  bool gravity = true;
  bool evolve = false;
  bool targets = true;
  // Either squads, or a number of ships with one learner or a mix.
  std::vector<SquadSettings> squads;
  std::optional<int> ships;
  std::string learner;
  Tick first_tick = 0;
};

struct Settings {
  net::Address listen{"127.0.0.1"};
  std::optional<net::Address> public_address;
  std::filesystem::path data;
  std::filesystem::path certificate;
  std::filesystem::path key;
  std::optional<int> threads;
  bool fresh = false;  // start the arenas anew, whatever their checkpoints hold
  std::vector<ArenaSettings> arenas{ArenaSettings()};
};

// Errors name the file and the line. Relative paths start from the file's folder.
Settings parse_settings(std::string_view text, const std::filesystem::path& file);

// About two centuries.
inline constexpr Tick kLatestFirstTick = 1'000'000'000'000;

// The name of the arena that plays rated matches.
inline constexpr const char* kShowArena = "show";

// Throws if the values don't go together.
void check_arena(const ArenaSettings& arena);

}  // namespace arena
