// Simulated time.
#pragma once

#include <cstdint>

namespace arena {

using Tick = std::int64_t;

}  // namespace arena
