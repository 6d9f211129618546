// Whom a connection counts against.
#pragma once

#include <string>
#include <string_view>

namespace arena::net {

struct Origin {
  // Throws unless it is an IP address.
  static Origin parse(std::string_view address);

  // Whom this peer's X-Real-IP header stands for. Only a proxy on this machine is believed.
  Origin behind(std::string_view real_ip) const;

  // An IPv4 address, also if it came mapped into IPv6, or the /64 network of an IPv6 address: one
  // subscriber has a whole one to choose from.
  std::string name;
  bool loopback = false;
};

}  // namespace arena::net
