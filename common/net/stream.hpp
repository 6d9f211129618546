// A TCP stream that may turn to TLS at run time. Beast is instantiated over this one type, and
// handlers are type-erased here, which cuts its compile time to a third.
#pragma once

#include <boost/container/static_vector.hpp>
#include <functional>
#include <memory>
#include <string>

#include "common/net/headcount.hpp"
#include "common/net/loop.hpp"
#include "common/net/transport.hpp"

namespace arena::net {

class Stream : public std::enable_shared_from_this<Stream> {
 public:
  using executor_type = Socket::executor_type;
  using Done = std::function<void(ErrorCode)>;
  using Transferred = std::function<void(ErrorCode, std::size_t)>;
  template <class Buffer>
  using Few = boost::container::static_vector<Buffer, 4>;

  explicit Stream(Socket socket);
  ~Stream();

  // At the server's end: counts it for as long as it lives, or throws.
  void admit(const std::shared_ptr<Headcount>& heads, const Origin& origin) {
    admission_.emplace(heads, origin);
  }
  Admission& admission() { return *admission_; }

  // Turns to TLS if the peer opens with it.
  void accept_tls_if_offered(ssl_ctx_st* context, Done done);
  void connect_tls(const std::string& host, Done done);
  bool secure() const { return tls_.has_value(); }
  std::string peer_fingerprint() const { return tls_->peer_fingerprint(); }

  // Closes the socket after `delay`, unless the deadline is cleared or set anew.
  void set_deadline(Clock::duration delay);
  void clear_deadline();
  bool timed_out() const { return timed_out_; }
  void close();

  Socket& socket() { return socket_; }
  executor_type get_executor() { return socket_.get_executor(); }

  // Writes all of `buffers`, after any earlier writes and never in between their bytes.
  void write(const Few<asio::const_buffer>& buffers, Transferred done);
  // Writes what it can without waiting, drops that from `buffers`, and says whether it was all.
  // If not, pass the rest to `write` at once.
  bool write_now(Few<asio::const_buffer>& buffers);

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    read(first_few<asio::mutable_buffer>(buffers), erased(std::forward<Handler>(handler)));
  }
  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    write(first_few<asio::const_buffer>(buffers), erased(std::forward<Handler>(handler)));
  }

 private:
  struct Timer;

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
  void shake_hands(Done done);
  Progress drain(Few<asio::const_buffer>& buffers);
  // Repeats `step` for as long as it asks to be, and then calls `done` from the loop.
  void persist(std::function<Progress()> step, Transferred done, bool from_loop = false);

  Socket socket_;
  std::optional<Tls> tls_;
  unsigned writes_begun_ = 0;
  unsigned writes_ended_ = 0;
  std::optional<Admission> admission_;
  std::unique_ptr<Timer> deadline_;
  unsigned char first_byte_ = 0;
  bool timed_out_ = false;
};

}  // namespace arena::net
