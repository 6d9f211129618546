// Counts a server's connections, in all and by origin, against its limits.
#pragma once

#include <map>
#include <memory>

#include "common/core/limits.hpp"
#include "common/net/origin.hpp"

namespace arena::net {

// A connection past one of these gets HTTP 503, with the limit's name.
struct ConnectionLimits {
  int in_all = limits::kConnections;
  int per_address = limits::kConnectionsPerAddress;
  // Everyone behind a proxy on this machine comes from its loopback address, until it names them.
  bool spare_loopback = true;
};

struct Headcount {
  ConnectionLimits most;
  int in_all = 0;
  std::map<std::string, int> by_origin;
};

// Counts one connection for as long as it lives. Past a limit it throws, and names the limit.
class Admission {
 public:
  Admission(std::shared_ptr<Headcount> heads, Origin origin);
  ~Admission();
  Admission(const Admission&) = delete;
  Admission& operator=(const Admission&) = delete;

  const Origin& origin() const { return origin_; }
  void move_to(Origin origin);

 private:
  void count_at(const Origin& origin);
  void discount();

  std::shared_ptr<Headcount> heads_;
  Origin origin_;
};

}  // namespace arena::net
