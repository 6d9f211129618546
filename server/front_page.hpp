// The page at /: the arenas, how to join, and the standings.
#pragma once

#include "common/net/address.hpp"
#include "server/league/league.hpp"

namespace arena {

// A server that needs an invite for watching shows only how to join.
std::string front_page(const net::Address& address, bool open_to_all,
                       const proto::ArenaList& arenas, const League& league);

}  // namespace arena
