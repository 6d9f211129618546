// Reads and writes that never block, straight on a socket or through TLS.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <memory>
#include <optional>
#include <string>

struct ssl_st;
struct ssl_ctx_st;

namespace arena::net {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;
using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;

struct Progress {
  std::size_t bytes = 0;
  ErrorCode error;
  std::optional<Socket::wait_type> retry_after;  // what to wait for before making the same call
};

Progress send_some(Socket& socket, asio::const_buffer bytes);

// OpenSSL works on the socket itself and holds no buffer between messages. Asio's TLS stream would
// keep 68 KB of them for each spectator.
class Tls {
 public:
  static constexpr std::size_t kRecordBytes = 16 << 10;

  // The server's end, and a client's.
  Tls(Socket& socket, ssl_ctx_st* identity);
  Tls(Socket& socket, const std::string& host);

  Progress shake_hands();
  Progress receive_some(asio::mutable_buffer space);
  Progress send_some(asio::const_buffer bytes);
  std::string peer_fingerprint() const;

 private:
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> ssl_;
};

}  // namespace arena::net
