// A server's HOST:PORT.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace arena::net {

inline constexpr std::uint16_t kDefaultPort = 7160;

struct Address {
  std::string host = "localhost";
  std::uint16_t port = kDefaultPort;

  // Takes HOST, HOST:PORT and [IPV6]:PORT.
  static Address parse(std::string_view text);
  std::string text() const;
  // Counts the usual names for this machine as one.
  bool same_server(const Address& other) const;
};

}  // namespace arena::net
