// Whom connections count against, and what they are told at a limit.

#include "common/net/origin.hpp"

#include <list>

#include "tests/net/port.hpp"
#include "tests/support/raw_socket.hpp"

namespace arena::test {
namespace {

using net::Origin;
using testing::HasSubstr;

// The link's name for its peer, or else the refusal.
std::string knock(Port& port, std::list<RawSocket>& held, const std::string& headers = "") {
  RawSocket& socket = held.emplace_back(port.acceptor.address().port);
  socket.send(upgrade_request(headers));
  const std::size_t before = port.links.size();
  port.await([&] {
    socket.received();
    return socket.closed() || port.links.size() > before;
  });
  return socket.closed() ? socket.received() : port.links.back()->peer();
}

TEST(Origin, IsAnIpv4AddressOrAnIpv6Network) {
  EXPECT_EQ(Origin::parse("192.0.2.7").name, "192.0.2.7");
  EXPECT_EQ(Origin::parse("::ffff:192.0.2.7").name, "192.0.2.7");
  EXPECT_EQ(Origin::parse("2001:db8:0:1:ffff:2:3:4").name, "2001:db8:0:1::/64");
  EXPECT_EQ(Origin::parse("fe80::1%lo").name, "fe80::/64");
  for (const char* address : {"127.0.0.1", "::1", "::ffff:127.0.0.1"}) {
    EXPECT_TRUE(Origin::parse(address).loopback) << address;
  }
  EXPECT_FALSE(Origin::parse("::2").loopback);
}

TEST(Origin, OnlyAPeerOnLoopbackCanNameAnother) {
  EXPECT_EQ(Origin::parse("::1").behind("192.0.2.7").name, "192.0.2.7");
  const Origin liar = Origin::parse("198.51.100.1").behind("127.0.0.1");
  EXPECT_EQ(liar.name, "198.51.100.1");
  EXPECT_FALSE(liar.loopback);
  for (const char* rubbish : {"", "unix:", "192.0.2.7, 192.0.2.8", "example.org"}) {
    EXPECT_EQ(Origin::parse("127.0.0.1").behind(rubbish).name, "127.0.0.1");
  }
}

TEST(Origin, AConnectionPastALimitIsToldWhichUntilOneEnds) {
  for (const auto& [limits, words] :
       {std::pair(net::ConnectionLimits{2, 9}, "server has its limit of 2"),
        std::pair(net::ConnectionLimits{9, 2, false}, "address has its limit of 2")}) {
    Port port(limits);
    std::list<RawSocket> held;
    EXPECT_EQ(knock(port, held), "127.0.0.1");
    EXPECT_EQ(knock(port, held), "127.0.0.1");
    EXPECT_THAT(port.dial().failure, HasSubstr(words));
    port.links.pop_back();
    EXPECT_EQ(knock(port, held), "127.0.0.1");
  }
}

TEST(Origin, PeersBehindAProxyEachHaveTheirOwnLimit) {
  Port port({.per_address = 2});
  std::list<RawSocket> held;
  const auto as = [&](const std::string& address) {
    return knock(port, held, "X-Real-IP: " + address + "\r\n");
  };
  for (int proxy = 0; proxy < 3; ++proxy) EXPECT_EQ(knock(port, held), "127.0.0.1");
  EXPECT_EQ(as("2001:db8:0:1::a"), "2001:db8:0:1::/64");
  EXPECT_EQ(as("2001:db8:0:1::b"), "2001:db8:0:1::/64");
  EXPECT_THAT(as("2001:db8:0:1::c"), HasSubstr("address has its limit of 2"));
  port.links.pop_back();
  EXPECT_EQ(as("2001:db8:0:1::c"), "2001:db8:0:1::/64");
  EXPECT_EQ(as("2001:db8:0:2::a"), "2001:db8:0:2::/64");
  EXPECT_EQ(as("192.0.2.1\r\nx-real-ip: 192.0.2.2"), "192.0.2.2");
}

}  // namespace
}  // namespace arena::test
