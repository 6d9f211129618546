// Who may come in: it counts wrong tokens by address, and remembers whom the host has kicked.
#pragma once

#include <map>
#include <vector>

#include "common/net/loop.hpp"
#include "server/accounts.hpp"

namespace arena {

class Gate {
 public:
  using Time = net::Clock::time_point;

  explicit Gate(const Accounts& accounts) : accounts_(accounts) {}

  // Throws if the token is wrong, or if whoever brings it is kept out.
  Account admit(const std::string& token_digest, const std::string& address, Time now);
  // An entrant is known by their account, and anyone else by their address.
  void kick(const Account& account, const std::string& address, Time until, bool ban);
  // Until when a session that starts now may place no target.
  Time muted_until(const Account& account, const std::string& address) const;
  void forget_the_past(Time now);

 private:
  // Only different tokens count, so a viewer that retries with an old invite locks nobody out.
  struct Failures {
    Time until;
    std::vector<std::size_t> tokens;
  };
  struct Penalty {
    Time until;
    bool ban = false;
  };
  using Person = std::pair<OwnerId, std::string>;

  static Person person(const Account& account, const std::string& address);
  Account check_token(const std::string& token_digest, const std::string& address, Time now);
  void note_failure(const std::string& token_digest, const std::string& address, Time now);

  const Accounts& accounts_;
  std::map<std::string, Failures> failures_;
  // Where each good token last came from. It passes a lock-out that a neighbour has caused.
  std::map<std::string, std::string> homes_;
  std::map<Person, Penalty> penalties_;
};

// For a message about something that ends at `until`.
std::string minutes_left(Gate::Time until, Gate::Time now);

}  // namespace arena
