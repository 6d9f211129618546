// Turns the exceptions of a task into a reason for whoever asked, and into news for the host.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace arena {

// Runs `task`, and returns why it failed, if it did. The log gets failures that aren't a user's,
// though not the same one more than once a minute.
std::optional<std::string> attempt(const std::function<void()>& task);

// How many of those there have been since the last call.
int take_store_failures();

}  // namespace arena
