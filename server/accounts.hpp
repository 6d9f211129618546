// Who holds which token. The league keeps it up to date, and any thread may ask.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>

#include "proto/session.pb.h"

namespace arena {

// An entrant's id, or one of these.
using OwnerId = std::int64_t;
inline constexpr OwnerId kHostOwner = 0;
inline constexpr OwnerId kStockOwner = -1;
inline constexpr OwnerId kNobody = -2;

struct Account {
  proto::Role role = proto::SPECTATOR;
  OwnerId id = kNobody;
  std::string name;
  bool may_register = false;
  std::string token_digest;

  bool is_host() const { return role == proto::HOST; }
  bool controls(OwnerId owner) const {
    return is_host() || (role == proto::ENTRANT && id == owner);
  }
  // These throw unless the role may do `action`.
  void need_login(std::string_view action) const;
  void need_host(std::string_view action) const;
};

class Accounts {
 public:
  // By the digest of the token, so that the time a look-up takes says nothing about any token. The
  // empty digest is that of people without one.
  using Holders = std::unordered_map<std::string, Account>;

  void replace(Holders holders);
  // Throws if the token is not, or no longer, good.
  Account find(const std::string& digest) const;
  bool open_to_all() const;
  // Changes with every `replace`.
  int revision() const;

 private:
  mutable std::mutex mutex_;
  Holders holders_;
  int revision_ = 0;
};

}  // namespace arena
