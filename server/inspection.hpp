// The look inside a ship that its followers get.
#pragma once

#include "common/net/link.hpp"
#include "server/live_arena.hpp"

namespace arena {

// An encoded ServerMessage.
net::Bytes inspect(const LiveArena& arena, int ship, std::int64_t time_ms);

}  // namespace arena
