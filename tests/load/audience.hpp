// Many spectators that read every message but decode none, so that on a small machine it is the
// server that is measured and not they.
#pragma once

#include <list>

#include "common/net/link.hpp"
#include "tests/load/gauges.hpp"

namespace arena::load {

// Where spectators go, and what they say on arrival.
struct Venue {
  net::Address address;
  std::string fingerprint;  // empty: no TLS
  std::vector<std::string> greetings;
};

// The first arena's compact frames, with a view of all of it.
Venue venue_of(const test::Server& server, bool tls = false);

class Audience {
 public:
  // Returns once all are streaming. If one loses its connection, running the loop throws.
  Audience(net::Loop& loop, Venue venue, int spectators);
  ~Audience();

  // Runs the loop until the pause between two snapshots.
  void await_lull();
  void await_messages_each(int count);

  std::function<void(std::string_view)> on_message;
  std::int64_t messages = 0;
  std::int64_t bytes = 0;

 private:
  struct Member;

  void await(const std::function<bool()>& done);

  net::Loop& loop_;
  Venue venue_;
  std::list<Member> members_;
  int connected_ = 0;
  int streaming_ = 0;
};

}  // namespace arena::load
