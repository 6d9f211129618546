// A TCP stream that may turn to TLS at run time. Beast is instantiated over this one type, and
// handlers are type-erased here, which cuts its compile time to a third.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/container/static_vector.hpp>
#include <functional>
#include <memory>
#include <string>

#include "common/net/loop.hpp"

struct ssl_ctx_st;

namespace arena::net {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;

class Stream : public std::enable_shared_from_this<Stream> {
 public:
  using executor_type = asio::io_context::executor_type;
  using Socket = asio::basic_stream_socket<asio::ip::tcp, executor_type>;
  using Done = std::function<void(ErrorCode)>;

  // `ticket` is held for as long as the stream lives.
  explicit Stream(Socket socket, std::shared_ptr<void> ticket = {});
  ~Stream();

  // Turns to TLS if the peer opens with it.
  void accept_tls_if_offered(ssl_ctx_st* context, Done done);
  void connect_tls(const std::string& host, Done done);
  bool secure() const { return tls_ != nullptr; }
  std::string peer_fingerprint() const;

  // Closes the socket after `delay`, unless the deadline is cleared or set anew.
  void set_deadline(Clock::duration delay);
  void clear_deadline();
  bool timed_out() const { return timed_out_; }
  void close();

  Socket& socket() { return socket_; }
  executor_type get_executor() { return socket_.get_executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    read(first_few<asio::mutable_buffer>(buffers), erased(std::forward<Handler>(handler)));
  }
  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    write(first_few<asio::const_buffer>(buffers), erased(std::forward<Handler>(handler)));
  }

 private:
  struct Tls;
  struct Timer;
  template <class Buffer>
  using Few = boost::container::static_vector<Buffer, 4>;
  using Transferred = std::function<void(ErrorCode, std::size_t)>;

  template <class Buffer, class Buffers>
  static Few<Buffer> first_few(const Buffers& buffers) {
    Few<Buffer> few;
    const auto end = asio::buffer_sequence_end(buffers);
    for (auto each = asio::buffer_sequence_begin(buffers); each != end; ++each) {
      if (few.size() == few.capacity()) break;
      if (const Buffer buffer(*each); buffer.size() > 0) few.push_back(buffer);
    }
    return few;
  }
  // Dropping the handler's executor is safe, because everything runs on the one loop.
  template <class Handler>
  static Transferred erased(Handler&& handler) {
    return [held = std::make_shared<std::decay_t<Handler>>(std::forward<Handler>(handler))](
               ErrorCode error, std::size_t bytes) { (*held)(error, bytes); };
  }
  void read(const Few<asio::mutable_buffer>& buffers, Transferred done);
  void write(const Few<asio::const_buffer>& buffers, Transferred done);

  Socket socket_;
  std::shared_ptr<void> ticket_;
  std::unique_ptr<Tls> tls_;
  std::unique_ptr<Timer> deadline_;
  unsigned char first_byte_ = 0;
  bool timed_out_ = false;
};

}  // namespace arena::net
