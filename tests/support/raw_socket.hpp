// A bare TCP connection to a port on this machine, for saying what no real client would.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace arena::test {

class RawSocket {
 public:
  explicit RawSocket(std::uint16_t port);
  ~RawSocket();
  RawSocket(const RawSocket&) = delete;
  RawSocket& operator=(const RawSocket&) = delete;

  // Neither waits. What doesn't fit is not sent.
  void send(std::string_view bytes) const;
  // Everything that has come so far.
  const std::string& received();
  void forget_received() { received_.clear(); }
  // As of the last `received`.
  bool closed() const { return closed_; }

 private:
  int descriptor_;
  std::string received_;
  bool closed_ = false;
};

// Each of `headers` ends with CRLF.
std::string upgrade_request(const std::string& headers = "");

}  // namespace arena::test
