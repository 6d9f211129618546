// The folder where a server keeps what must outlive it. One server at a time may use it.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "common/net/invite.hpp"
#include "common/net/secrets.hpp"

namespace arena {

class DataFolder {
 public:
  // Makes it if need be.
  explicit DataFolder(std::filesystem::path path);

  // The server's own certificate, made on first use.
  net::Identity identity() const;
  // The token in the host's invite, or a new one if there is no invite.
  std::string host_token() const;
  // Throws if the database has been emptied, and warns if it has gone.
  void check_database() const;
  // Warns if it pins another certificate than the last one did.
  void save_host_invite(const net::Invite& invite) const;
  std::filesystem::path host_invite_file() const { return path_ / "host.invite"; }
  std::filesystem::path identity_file() const { return path_ / "server.pem"; }
  std::filesystem::path database_file() const { return path_ / "arena.db"; }

 private:
  void check_format() const;

  std::filesystem::path path_;
  std::shared_ptr<std::FILE> lock_;
};

}  // namespace arena
