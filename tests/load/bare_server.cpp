// The floor under any server's cost: one send() of ready bytes for each spectator and snapshot.

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <sys/socket.h>

#include <array>
#include <thread>

#include "common/core/error.hpp"
#include "common/sim/scene.hpp"
#include "tests/load/scenarios.hpp"

namespace arena::load {
namespace {

int open_port() {
  const int port = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  const int on = 1;
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* const name = reinterpret_cast<sockaddr*>(&address);
  if (setsockopt(port, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0 ||
      bind(port, name, size) != 0 || listen(port, SOMAXCONN) != 0 ||
      getsockname(port, name, &size) != 0) {
    throw Error("can't listen on loopback");
  }
  fmt::print("listening on 127.0.0.1:{}\n", ntohs(address.sin_port));
  std::fflush(stdout);
  return port;
}

// Just enough of RFC 6455, section 4.2, for the same spectators to read this server as the others.
void upgrade(int peer) {
  std::string request;
  while (!request.ends_with("\r\n\r\n")) {
    std::array<char, 1024> space;
    const ssize_t got = recv(peer, space.data(), space.size(), 0);
    if (got <= 0) throw Error("a spectator left during its handshake");
    request.append(space.data(), got);
  }
  constexpr std::string_view kKeyField = "Sec-WebSocket-Key: ";
  constexpr std::size_t kKeyBytes = 24;
  const std::string key = request.substr(request.find(kKeyField) + kKeyField.size(), kKeyBytes) +
                          "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  std::array<unsigned char, SHA_DIGEST_LENGTH> digest;
  SHA1(reinterpret_cast<const unsigned char*>(key.data()), key.size(), digest.data());
  std::array<char, 2 * SHA_DIGEST_LENGTH> proof;
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(proof.data()), digest.data(), digest.size());
  const std::string response = fmt::format(
      "HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
      "Sec-WebSocket-Accept: {}\r\n\r\n",
      proof.data());
  send(peer, response.data(), response.size(), MSG_NOSIGNAL);
}

}  // namespace

void run_bare_server(int bytes) {
  const int port = open_port();
  std::string frame{'\x82', 126, static_cast<char>(bytes >> 8), static_cast<char>(bytes)};
  frame.resize(frame.size() + bytes);
  std::vector<int> peers;
  for (auto due = Clock::now();; std::this_thread::sleep_until(due)) {
    due = std::max(due + std::chrono::milliseconds(1000 / kScenesPerSecond), Clock::now());
    for (int peer = 0; (peer = accept(port, nullptr, nullptr)) >= 0; peers.push_back(peer)) {
      upgrade(peer);
    }
    for (const int peer : peers) send(peer, frame.data(), frame.size(), MSG_NOSIGNAL);
  }
}

}  // namespace arena::load
