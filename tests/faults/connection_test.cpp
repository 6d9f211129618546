// Faults of connections that only real sockets show.

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <list>

#include "common/core/limits.hpp"
#include "common/net/acceptor.hpp"
#include "common/net/dial.hpp"
#include "tests/faults/requests.hpp"

namespace arena::test {
namespace {

// A connection on which nothing is ever said.
class SilentPeer {
 public:
  explicit SilentPeer(const Server& server) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    const sockaddr_in to{AF_INET, htons(server.address().port), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&to), sizeof to), 0);
  }
  ~SilentPeer() { close(socket_); }
  SilentPeer(const SilentPeer&) = delete;
  SilentPeer& operator=(const SilentPeer&) = delete;

  bool hung_up_on() const {
    char byte = 0;
    return recv(socket_, &byte, 1, MSG_DONTWAIT) >= 0 || errno != EAGAIN;
  }

 private:
  int socket_;
};

TEST(Connections, NeitherEndWaitsToFillAPacket) {
  const TempFolder folder;
  const std::string pem = folder.write("server.pem", net::new_certificate_and_key());
  net::Loop loop;
  std::vector<std::shared_ptr<net::Link>> links;
  const net::Acceptor acceptor(loop, {"127.0.0.1", 0}, {pem, pem},
                               {{}, [&](const auto& link) { links.push_back(link); }});
  net::dial(loop, acceptor.address(), "", [&](const auto& link, auto&) { links.push_back(link); });
  loop.run_until([&] { return links.size() == 2; });
  int ends = 0;
  for (int descriptor = 0; descriptor < 1024; ++descriptor) {
    tcp_info info{};
    socklen_t size = sizeof info;
    if (getsockopt(descriptor, IPPROTO_TCP, TCP_INFO, &info, &size) != 0) continue;
    int no_delay = 0;
    size = sizeof no_delay;
    getsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &no_delay, &size);
    if (info.tcpi_state == TCP_ESTABLISHED && no_delay != 0) ++ends;
  }
  EXPECT_EQ(ends, 2);
}

TEST(Connections, APeerThatVanishesIsLetGoBeforeOrAfterItsHandshake) {
  const Server server({"--ships", "1"});
  const auto start = std::chrono::steady_clock::now();
  const SilentPeer silent(server);
  const cli::Remote answers_no_ping(server.as_spectator());
  EXPECT_FALSE(silent.hung_up_on());
  EXPECT_EQ(metric(server, "arena_sessions"), 1);
  eventually([&] { return silent.hung_up_on() && metric(server, "arena_sessions") == 0; });
  EXPECT_LT(std::chrono::steady_clock::now() - start, 3 * limits::kSilenceTime);
}

TEST(Connections, TheEndOfAnOldSessionLeavesItsSuccessorAlone) {
  const Server server({"--ships", "1"});
  const Destination ada = new_entrant(server.as_host(), "Ada");
  proto::ClientMessage board;
  board.mutable_board()->set_on(true);
  proto::ClientMessage steer;
  steer.mutable_steer();
  std::optional<cli::Remote> old(ada);
  cli::Remote successor(ada);
  old->ask(board);
  successor.ask(board);
  old.reset();
  eventually([&] {
    successor.ask(steer);
    return metric(server, "arena_ships{arena=\"main\"}") == 2 &&
           metric(server, "arena_sessions") == 1;
  });
  successor.ask(steer);
}

TEST(Connections, ASpectatorWhoNamesNoViewGetsEveryShip) {
  EXPECT_EQ(ships_in(Server({"--ships", "5003", "--learner", "classic"})), 5003);
}

double seconds_of_work(pid_t process) {
  return std::stod(contents(fmt::format("/proc/{0}/task/{0}/schedstat", process))) / 1e9;
}

TEST(Connections, OutOfDescriptorsTheServerStillStoresAndDoesNotSpin) {
  Server server({"--ships", "1"});
  cli::Remote host(server.as_host());
  const rlimit few{32, 32};
  ASSERT_EQ(prlimit(server.process().id(), RLIMIT_NOFILE, &few, nullptr), 0);
  std::list<SilentPeer> crowd;
  for (int i = 0; i < 60; ++i) crowd.emplace_back(server);
  const double before = seconds_of_work(server.process().id());
  std::this_thread::sleep_for(std::chrono::seconds(2));
  EXPECT_LT(seconds_of_work(server.process().id()) - before, 0.5);
  host.ask(submission("Arrow", pilot_number(1)));
  host.ask(launch_request("Dart", pilot_number(2)));
  crowd.clear();
  server.restart(SIGKILL);
  EXPECT_EQ(ships_in(server), 2);
  EXPECT_EQ(pilots_by_name(server.as_host(), "hash").size(), 1);
}

}  // namespace
}  // namespace arena::test
