// Puts a server together and runs it.
#pragma once

#include "server/settings.hpp"

namespace arena {

// Prints where it listens, and returns after SIGINT or SIGTERM.
void serve(const Settings& settings);

}  // namespace arena
