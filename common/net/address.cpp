#include "common/net/address.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace arena::net {
namespace {

bool is_host_name(std::string_view host, std::string_view punctuation) {
  return !host.empty() && std::ranges::all_of(host, [&](unsigned char letter) {
    return std::isalnum(letter) || punctuation.find(static_cast<char>(letter)) != std::string::npos;
  });
}

std::string canonical(const std::string& host) {
  return host == "127.0.0.1" || host == "::1" ? "localhost" : lower_case(host);
}

}  // namespace

Address Address::parse(std::string_view text) {
  std::string_view host = trimmed(text);
  Address address;
  if (const auto colon = host.rfind(':'); colon != std::string::npos && !host.ends_with(']')) {
    const std::string_view port = host.substr(colon + 1);
    const auto [end, failure] = std::from_chars(port.begin(), port.end(), address.port);
    if (failure != std::errc() || end != port.end()) {
      throw Error("the port in {} is not a number from 0 to 65535", in_quotes(text));
    }
    host = host.substr(0, colon);
  }
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  const bool ipv6 = bracketed && host.find(':') != std::string::npos;
  if (!is_host_name(host, ipv6 ? ":.%" : ".-_")) {
    throw Error("{} is not an address; write HOST:PORT or [IPV6]:PORT", in_quotes(text));
  }
  address.host = host;
  return address;
}

std::string Address::text() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

bool Address::same_server(const Address& other) const {
  return port == other.port && canonical(host) == canonical(other.host);
}

}  // namespace arena::net
