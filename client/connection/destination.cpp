#include "client/connection/destination.hpp"

#include <cstdlib>

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/limits.hpp"

namespace arena {

Destination find_destination(const std::optional<net::Address>& server) {
  const bool has_home = std::getenv("XDG_CONFIG_HOME") || std::getenv("HOME");
  if (has_home && std::filesystem::exists(login_file())) {
    const net::Invite login = read_invite(login_file());
    if (!server || server->same_server(login.address)) return invited_destination(login, server);
  }
  return {server.value_or(net::Address()), std::nullopt};
}

Destination invited_destination(net::Invite invite, const std::optional<net::Address>& server) {
  if (server) invite.address = *server;
  return {invite.address, invite};
}

net::Invite read_invite(const std::filesystem::path& file) {
  const std::string line = read_file(file, limits::kInviteBytes);
  try {
    return net::Invite::parse(line);
  } catch (const Error& error) {
    throw Error("{}: {}", file.string(), error.what());
  }
}

std::filesystem::path login_file() {
  return user_folder("XDG_CONFIG_HOME", ".config") / "login";
}

void save_login(const net::Invite& invite) {
  std::filesystem::create_directories(login_file().parent_path());
  write_file(login_file(), invite.text() + "\n", {.replace = true, .secret = true});
}

}  // namespace arena
