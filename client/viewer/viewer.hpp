// The viewer's frame loop.
#pragma once

#include <filesystem>

#include "client/connection/destination.hpp"
#include "client/viewer/window.hpp"

namespace arena::viewer {

struct Options {
  std::filesystem::path recording;  // empty: watch a server
  float start_seconds = 0;          // into the recording
  Destination destination;
  std::string arena;  // empty: the server's first
  std::optional<int> follow;
  WindowOptions window;
  std::filesystem::path screenshot;  // empty: run until the user quits
  float screenshot_after_seconds = 3;
};

void run_viewer(const Options& options);

}  // namespace arena::viewer
