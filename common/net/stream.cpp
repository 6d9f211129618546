#include "common/net/stream.hpp"

#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>

#include "common/net/secrets.hpp"

namespace arena::net {

struct Stream::Tls : asio::ssl::stream<Socket&> {
  Tls(Socket& socket, SSL_CTX* context) : stream(socket, SSL_new(context)) {}
};

struct Stream::Timer : asio::steady_timer {
  using asio::steady_timer::steady_timer;
};

Stream::Stream(Socket socket, std::shared_ptr<void> ticket)
    : socket_(std::move(socket)), ticket_(std::move(ticket)) {}

Stream::~Stream() = default;

void Stream::accept_tls_if_offered(SSL_CTX* context, Done done) {
  constexpr unsigned char kTlsHandshakeRecord = 0x16;
  socket_.async_receive(
      asio::buffer(&first_byte_, 1), Socket::message_peek,
      [this, context, done = std::move(done)](ErrorCode error, std::size_t) mutable {
        if (error || first_byte_ != kTlsHandshakeRecord) return done(error);
        tls_ = std::make_unique<Tls>(socket_, context);
        tls_->async_handshake(Tls::server, std::move(done));
      });
}

void Stream::connect_tls(const std::string& host, Done done) {
  tls_ = std::make_unique<Tls>(socket_, client_context());
  // A proxy with several sites picks its certificate by this name.
  SSL_set_tlsext_host_name(tls_->native_handle(), host.c_str());
  tls_->async_handshake(Tls::client, std::move(done));
}

std::string Stream::peer_fingerprint() const {
  return fingerprint(SSL_get0_peer_certificate(tls_->native_handle()));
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
  if (tls_) return tls_->async_read_some(buffers, std::move(done));
  socket_.async_read_some(buffers, std::move(done));
}

void Stream::write(const Few<asio::const_buffer>& buffers, Transferred done) {
  if (tls_) return tls_->async_write_some(buffers, std::move(done));
  socket_.async_write_some(buffers, std::move(done));
}

}  // namespace arena::net
