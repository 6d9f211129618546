// The flags of commands that run a game on this machine.
#pragma once

#include "common/core/limits.hpp"
#include "common/games/catalogue.hpp"
#include "common/match/threads.hpp"
#include "common/program/command_line.hpp"

namespace arena::cli {

struct GameOptions {
  void add_flags(Command command) {
    command
        .value("--game", "G", "The game; `arena games` lists them",
               [this](const std::string& name) { game = &find_game(name); })
        .default_text(game->name);
    command.text("--course", "C", course, "The course; by default the game's first");
    command.number("--seed", seed, 0, UINT64_MAX, "The same seed gives the same result");
    command.number("--threads", threads, 1, limits::kThreads,
                   "Threads; they don't change the result");
  }

  const GameInfo* game = &catalogue().front();
  std::string course;
  std::uint64_t seed = 1;
  int threads = available_threads();
};

}  // namespace arena::cli
