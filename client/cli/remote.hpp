// A session for commands that ask a server something and wait for its answer.
#pragma once

#include "client/connection/client.hpp"
#include "common/program/command_line.hpp"

namespace arena::cli {

struct ServerOptions {
  void add_flag(Command command);
  Destination destination() const { return find_destination(server); }

  std::optional<net::Address> server;
};

class Remote {
 public:
  // Returns once the server has welcomed it.
  explicit Remote(const Destination& destination);

  // Throws the refusal, if that is the answer.
  proto::Reply ask(proto::ClientMessage request);
  const proto::Welcome& welcome() const { return *welcome_; }

 private:
  void wait_for(const std::function<bool()>& done);

  net::Loop loop_;
  std::optional<proto::Welcome> welcome_;
  std::optional<std::string> closed_;
  Client client_;
};

}  // namespace arena::cli
