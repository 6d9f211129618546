#include "common/net/stream.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

namespace arena::net {

struct Stream::Timer : asio::steady_timer {
  using asio::steady_timer::steady_timer;
};

Stream::Stream(Socket socket) : socket_(std::move(socket)) {}

Stream::~Stream() = default;

void Stream::accept_tls_if_offered(ssl_ctx_st* context, Done done) {
  constexpr unsigned char kTlsHandshakeRecord = 0x16;
  socket_.async_receive(
      asio::buffer(&first_byte_, 1), Socket::message_peek,
      [this, context, done = std::move(done)](ErrorCode error, std::size_t) mutable {
        if (error || first_byte_ != kTlsHandshakeRecord) return done(error);
        tls_.emplace(socket_, context);
        shake_hands(std::move(done));
      });
}

void Stream::connect_tls(const std::string& host, Done done) {
  tls_.emplace(socket_, host);
  shake_hands(std::move(done));
}

void Stream::shake_hands(Done done) {
  persist([this] { return tls_->shake_hands(); },
          [done = std::move(done)](ErrorCode error, std::size_t) { done(error); });
}

void Stream::set_deadline(Clock::duration delay) {
  deadline_ = std::make_unique<Timer>(get_executor(), delay);
  deadline_->async_wait([weak = weak_from_this()](ErrorCode cancelled) {
    if (const auto self = weak.lock(); self && !cancelled) {
      self->timed_out_ = true;
      self->close();
    }
  });
}

void Stream::clear_deadline() {
  deadline_.reset();
}

void Stream::close() {
  ErrorCode already_closed;
  socket_.close(already_closed);  // NOLINT(bugprone-unused-return-value)
}

void Stream::read(const Few<asio::mutable_buffer>& buffers, Transferred done) {
  if (!tls_ || buffers.empty()) return socket_.async_read_some(buffers, std::move(done));
  persist([this, space = buffers.front()] { return tls_->receive_some(space); }, std::move(done));
}

void Stream::write(const Few<asio::const_buffer>& buffers, Transferred done) {
  persist(
      [this, rest = buffers, size = asio::buffer_size(buffers),
       turn = writes_begun_++]() mutable -> Progress {
        if (turn != writes_ended_) return {.retry_after = Socket::wait_write};
        const Progress progress = drain(rest);
        if (progress.retry_after) return progress;
        ++writes_ended_;
        return {size - asio::buffer_size(rest), progress.error};
      },
      std::move(done));
}

bool Stream::write_now(Few<asio::const_buffer>& buffers) {
  if (writes_begun_ == writes_ended_) drain(buffers);
  return buffers.empty();
}

Progress Stream::drain(Few<asio::const_buffer>& buffers) {
  // Copying a header and its payload together is cheaper than sendmsg, and makes one TLS record.
  std::array<char, Tls::kRecordBytes> joined;
  while (!buffers.empty()) {
    asio::const_buffer next = buffers.front();
    if (buffers.size() > 1 && next.size() < joined.size()) {
      next = {joined.data(), asio::buffer_copy(asio::buffer(joined), buffers)};
    }
    const Progress progress = tls_ ? tls_->send_some(next) : send_some(socket_, next);
    if (progress.error || progress.retry_after) return progress;
    std::size_t sent = progress.bytes;
    auto first_left = buffers.begin();
    for (; first_left != buffers.end() && sent >= first_left->size(); ++first_left) {
      sent -= first_left->size();
    }
    if (sent > 0) *first_left += sent;
    buffers.erase(buffers.begin(), first_left);
  }
  return {};
}

void Stream::persist(std::function<Progress()> step, Transferred done, bool from_loop) {
  const Progress progress = step();
  if (progress.retry_after) {
    return socket_.async_wait(
        *progress.retry_after, [self = shared_from_this(), step = std::move(step),
                                done = std::move(done)](ErrorCode error) mutable {
          error ? done(error, 0) : self->persist(std::move(step), std::move(done), true);
        });
  }
  if (from_loop) return done(progress.error, progress.bytes);
  asio::post(get_executor(),
             [progress, done = std::move(done)] { done(progress.error, progress.bytes); });
}

}  // namespace arena::net
