// The whole of a program that is the recipe of a pilot whose weights are set.
#pragma once

#include <cstdio>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/pilot/pilot_file.hpp"

namespace arena {

// Writes the pilot to the file that the arguments name, and returns the exit status.
inline int write_wired(int argc, char** argv, const std::string& game, const std::string& course,
                       const Pilot& pilot) try {
  if (argc != 2) throw Error("usage: wire-{} F.pilot", game);
  const Origin origin{.method = "wired", .course = course, .recipe = "wire-" + game + " new.pilot"};
  write_file(argv[1], encode_pilot({game, pilot, origin}), {.replace = true});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

}  // namespace arena
