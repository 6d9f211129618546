// The flags of commands that run a game on this machine.
#pragma once

#include "common/games/catalogue.hpp"
#include "common/match/threads.hpp"
#include "common/pilot/pilot_file.hpp"
#include "common/program/command_line.hpp"

namespace arena::cli {

struct GameOptions {
  void add_flags(Command command);

  // Opens a pilot and checks that it can play the game. If no game was named, the first pilot's
  // is taken, and then its course as well if none was named.
  PilotFile load(const std::string& reference);
  // The named pilots. If there are none and the game has rivals, `or_stock` adds its stock pilots
  // to the names.
  std::vector<Pilot> opponents(std::vector<std::string>& references, bool or_stock);

  const GameInfo& game() const { return named_game ? *named_game : catalogue().front(); }
  std::uint64_t seed() const { return named_seed.value_or(1); }

  const GameInfo* named_game = nullptr;
  std::string course;
  std::string drawing_file;  // these two are set if the course was given as a file
  std::string drawing;
  std::optional<std::uint64_t> named_seed;
  int threads = available_threads();
};

}  // namespace arena::cli
