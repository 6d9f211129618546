#include "common/net/origin.hpp"

#include <algorithm>
#include <boost/asio/ip/address.hpp>

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace arena::net {

Origin Origin::parse(std::string_view address) {
  namespace ip = boost::asio::ip;
  boost::system::error_code invalid;
  ip::address parsed = ip::make_address(std::string(address), invalid);
  if (invalid) throw Error("{} is not an IP address", in_quotes(address));
  if (parsed.is_v6() && parsed.to_v6().is_v4_mapped()) {
    parsed = ip::make_address_v4(ip::v4_mapped, parsed.to_v6());
  }
  if (parsed.is_v4() || parsed.is_loopback()) return {parsed.to_string(), parsed.is_loopback()};
  ip::address_v6::bytes_type network{};
  std::copy_n(parsed.to_v6().to_bytes().begin(), network.size() / 2, network.begin());
  return {ip::address_v6(network).to_string() + "/64"};
}

Origin Origin::behind(std::string_view real_ip) const {
  try {
    return loopback ? parse(real_ip) : *this;
  } catch (const Error&) {
    return *this;  // a proxy that was reached over a Unix socket has no address to give
  }
}

}  // namespace arena::net
