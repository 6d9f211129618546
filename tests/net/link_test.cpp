// Messages over real sockets, above all those that the server frames and writes by itself.

#include "tests/net/port.hpp"
#include "tests/support/raw_socket.hpp"

namespace arena::test {
namespace {

struct End final : net::Link::Listener {
  explicit End(std::shared_ptr<net::Link> opened) : link(std::move(opened)) {
    link->start(*this, 1 << 24);
  }
  ~End() { link->abandon(); }

  void send(const std::string& message) {
    writing = !link->send_at_once(std::make_shared<const std::string>(message));
  }
  void on_message(std::string_view bytes) override { messages.emplace_back(bytes); }
  void on_sent() override { EXPECT_TRUE(std::exchange(writing, false)); }
  void on_closed(const std::string& why) override { reason = why; }

  std::shared_ptr<net::Link> link;
  std::vector<std::string> messages;
  bool writing = false;
  std::string reason;
};

std::string patterned(std::size_t size) {
  std::string bytes(size, 0);
  for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<char>((i + size) % 251);
  return bytes;
}

constexpr std::size_t kBeyondAnyBuffer = 1 << 22;

struct Links : testing::TestWithParam<bool> {
  std::shared_ptr<net::Link> open() {
    const auto link = port.dial(GetParam() ? port.identity.fingerprint() : "").link;
    port.await([&] { return !port.links.empty(); });
    return link;
  }

  Port port;
  End client{open()};
  End server{port.links.front()};
};

TEST_P(Links, CarryMessagesOfEverySizeBothWays) {
  EXPECT_EQ(server.link->secure(), GetParam());
  std::vector<std::string> sent;
  for (const std::size_t size :
       {0UL, 125UL, 126UL, 16'380UL, 16'381UL, 65'535UL, 65'536UL, kBeyondAnyBuffer, 1UL}) {
    sent.push_back(patterned(size));
    server.send(sent.back());
    client.send(sent.back());
    port.await([&] { return !server.writing && !client.writing; });
  }
  port.await([&] { return server.messages.size() + client.messages.size() == 2 * sent.size(); });
  EXPECT_TRUE(client.messages == sent);
  EXPECT_TRUE(server.messages == sent);
}

TEST_P(Links, SendAtOnceUnlessTheSocketIsFullAndCloseAfterTheMessageInFlight) {
  server.send("small");
  EXPECT_FALSE(server.writing);
  server.send(patterned(kBeyondAnyBuffer));
  EXPECT_TRUE(server.writing);
  server.link->close("enough");
  port.await([&] { return !client.reason.empty() && !server.reason.empty(); });
  EXPECT_EQ(client.reason, "enough");
  EXPECT_TRUE(client.messages == std::vector<std::string>({"small", patterned(kBeyondAnyBuffer)}));
}

TEST_P(Links, ReportAPeerThatVanishesDuringAWrite) {
  client.link->abandon();
  server.send(patterned(kBeyondAnyBuffer));
  port.await([&] { return !server.reason.empty(); });
  EXPECT_EQ(server.reason, "the connection was lost");
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutTls, Links, testing::Bool());

TEST(Link, KeepsAPongOutOfTheMessageInFlight) {
  using namespace std::string_literals;
  Port port;
  RawSocket peer(port.acceptor.address().port);
  peer.send(upgrade_request());
  port.await([&] { return !port.links.empty(); });
  End server(port.links.front());
  const std::size_t start = peer.received().size();
  server.send(patterned(kBeyondAnyBuffer));
  peer.send("\x89\x82\0\0\0\0hi"s);
  const std::string expected =
      "\x82\x7f\0\0\0\0\0\x40\0\0"s + patterned(kBeyondAnyBuffer) + "\x8a\x02hi";
  port.await([&] { return peer.received().size() >= start + expected.size(); });
  EXPECT_TRUE(peer.received().substr(start) == expected);
}

TEST(Link, ClosesInTheMiddleOfAnIncomingMessage) {
  using namespace std::string_literals;
  const std::string message = "\x82\xfe\x01\0\0\0\0\0"s + patterned(0x100);
  // Each round closes one step of the loop later.
  for (int steps = 0; steps < 12; ++steps) {
    Port port;
    RawSocket peer(port.acceptor.address().port);
    peer.send(upgrade_request());
    port.await([&] { return !port.links.empty(); });
    End server(port.links.front());
    for (int sent = 0; sent < 3; ++sent) peer.send(message);
    port.await([left = steps]() mutable { return left-- <= 0; });
    server.link->close("enough");
    port.loop.poll();
    peer.send("\x88\x80\0\0\0\0"s);
    port.await([&] { return peer.received().ends_with("enough") && peer.closed(); });
  }
}

}  // namespace
}  // namespace arena::test
