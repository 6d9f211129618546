// Entrants and their invites, registration, and who may watch.
#pragma once

#include <span>

#include "common/net/invite.hpp"
#include "server/accounts.hpp"
#include "server/league/database.hpp"

namespace arena {

// Every change is on the disk, and in `accounts`, when its call returns.
class Entrants {
 public:
  Entrants(Database& database, Accounts& accounts, net::Invite host);

  // All or none. A table of name and invite, the second empty for whoever is invited already.
  proto::Table invite(std::span<const std::string> names);
  // The old invite stops working; the pilots stay.
  proto::Table reissue(const std::string& name);
  void revoke(OwnerId entrant);
  // Within the caller's transaction, after which it must call `publish`.
  void remove(OwnerId entrant);
  // The invite that anyone may register with, or nothing once it is closed.
  std::string set_registration(bool open);
  void set_private(bool on);

  // Throws if there is none.
  OwnerId find(const std::string& name);
  proto::Table list();
  void publish();

 private:
  std::string invite_with(const std::string& token) const;

  Database& database_;
  Accounts& accounts_;
  net::Invite host_;
};

}  // namespace arena
