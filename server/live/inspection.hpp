// The look inside a ship that its followers get.
#pragma once

#include "common/net/link.hpp"
#include "server/live/live_arena.hpp"

namespace arena {

// Encoded ServerMessages.
struct Inspection {
  const net::Bytes& as_seen_by(const Account& account) const {
    return without_net && !account.controls(owner) ? without_net : whole;
  }

  net::Bytes whole;
  net::Bytes without_net;  // set for a private pilot
  OwnerId owner = kHostOwner;
};

Inspection inspect(const LiveArena& arena, int ship);

}  // namespace arena
