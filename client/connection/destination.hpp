// Which server a client talks to and as whom, and the login kept between commands.
#pragma once

#include <filesystem>
#include <optional>

#include "common/net/dial.hpp"
#include "common/net/invite.hpp"

namespace arena {

struct Destination {
  net::Address address;
  std::optional<net::Invite> invite;  // without one: a spectator, and no TLS
  // A test may hand out links that have no socket.
  std::function<decltype(net::dial)> dial = net::dial;
};

// `server` if given, else that of the last login, else localhost. The login is used only with the
// server that it was made for.
Destination find_destination(const std::optional<net::Address>& server);

// Logs in with an invite, at `server` if given and else at the invite's own address.
Destination invited_destination(net::Invite invite, const std::optional<net::Address>& server);

net::Invite read_invite(const std::filesystem::path& file);

std::filesystem::path login_file();
void save_login(const net::Invite& invite);

}  // namespace arena
