// A server's one port: HTTP and WebSocket, with and without TLS.
#pragma once

#include <memory>

#include "common/net/address.hpp"
#include "common/net/headcount.hpp"
#include "common/net/loop.hpp"
#include "common/net/routes.hpp"
#include "common/net/secrets.hpp"

namespace arena::net {

class Acceptor {
 public:
  // Listens at once, and stops when destroyed.
  Acceptor(Loop& loop, const Address& address, Identity identity, Routes routes,
           ConnectionLimits limits = {});
  ~Acceptor();
  Acceptor(const Acceptor&) = delete;
  Acceptor& operator=(const Acceptor&) = delete;

  // With the port that was picked, if 0 was asked for.
  Address address() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

// Lifts this process's limit on open files as far as it may go.
void allow_many_connections();

}  // namespace arena::net
