// The entrants of a soak, who keep replacing their pilots on the race ladder.
#pragma once

#include "client/connection/client.hpp"
#include "tests/load/gauges.hpp"

namespace arena::load {

class Uploader {
 public:
  Uploader(net::Loop& loop, const test::Server& server);

  // Call many times a second. If an upload is refused or cut off, running the loop throws.
  void tend();
  void await_reply();
  int accepted() const { return accepted_; }

 private:
  void ask(const Destination& as, const proto::ClientMessage& request, const Client::OnReply& then);

  net::Loop& loop_;
  std::optional<Client> client_;
  std::vector<Destination> entrants_;
  Clock::time_point next_upload_;
  bool waiting_ = false;
  int accepted_ = 0;
};

}  // namespace arena::load
