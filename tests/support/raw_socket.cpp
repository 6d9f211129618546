#include "tests/support/raw_socket.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "common/core/error.hpp"

namespace arena::test {

RawSocket::RawSocket(std::uint16_t port)
    : descriptor_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const sockaddr_in to{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (connect(descriptor_, reinterpret_cast<const sockaddr*>(&to), sizeof to) == 0) return;
  close(descriptor_);
  throw Error("can't connect to port {}", port);
}

RawSocket::~RawSocket() {
  close(descriptor_);
}

void RawSocket::send(std::string_view bytes) const {
  ::send(descriptor_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
}

const std::string& RawSocket::received() {
  std::array<char, 1 << 16> space;
  ssize_t got = 0;
  while ((got = recv(descriptor_, space.data(), space.size(), MSG_DONTWAIT)) > 0) {
    received_.append(space.data(), got);
  }
  closed_ = got == 0 || errno != EAGAIN;
  return received_;
}

std::string upgrade_request(const std::string& headers) {
  return "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
         "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n" +
         headers + "\r\n";
}

}  // namespace arena::test
