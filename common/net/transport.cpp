#include "common/net/transport.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

#include <boost/asio/ssl/error.hpp>

#include "common/net/secrets.hpp"

namespace arena::net {
namespace {

Socket& socket_under(BIO* bio) {
  BIO_clear_retry_flags(bio);
  return *static_cast<Socket*>(BIO_get_data(bio));
}

int write_to_socket(BIO* bio, const char* bytes, std::size_t size, std::size_t* written) {
  const Progress progress = send_some(socket_under(bio), {bytes, size});
  if (progress.retry_after) BIO_set_retry_write(bio);
  *written = progress.bytes;
  return progress.bytes > 0 ? 1 : 0;
}

int read_from_socket(BIO* bio, char* space, int size) {
  const ssize_t got = recv(socket_under(bio).native_handle(), space, size, MSG_DONTWAIT);
  if (got < 0 && errno == EAGAIN) BIO_set_retry_read(bio);
  return static_cast<int>(got);
}

// OpenSSL's own would raise SIGPIPE, and would keep using a descriptor that has been closed.
const BIO_METHOD* socket_method() {
  static const BIO_METHOD* const method = [] {
    BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "socket");
    if (!made) throw std::bad_alloc();
    BIO_meth_set_write_ex(made, write_to_socket);
    BIO_meth_set_read(made, read_from_socket);
    BIO_meth_set_ctrl(made, [](BIO*, int command, long, void*) -> long {
      return command == BIO_CTRL_FLUSH ? 1 : 0;
    });
    return made;
  }();
  return method;
}

// `call` is one of OpenSSL's, and takes where to put its count of bytes.
template <class Call>
Progress progress_of(SSL* ssl, const Call& call) {
  ERR_clear_error();
  std::size_t bytes = 0;
  switch (SSL_get_error(ssl, call(&bytes))) {
    case SSL_ERROR_NONE:
      return {bytes};
    case SSL_ERROR_WANT_READ:
      return {.retry_after = Socket::wait_read};
    case SSL_ERROR_WANT_WRITE:
      return {.retry_after = Socket::wait_write};
    default:
      const auto cause = static_cast<int>(ERR_get_error());
      ERR_clear_error();
      return {.error = cause != 0 ? ErrorCode(cause, asio::error::get_ssl_category())
                                  : ErrorCode(asio::error::connection_reset)};
  }
}

}  // namespace

Progress send_some(Socket& socket, asio::const_buffer bytes) {
  const ssize_t sent =
      send(socket.native_handle(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (sent >= 0) return {static_cast<std::size_t>(sent)};
  if (errno == EAGAIN) return {.retry_after = Socket::wait_write};
  return {.error = {errno, boost::system::system_category()}};
}

Tls::Tls(Socket& socket, SSL_CTX* identity) : ssl_(SSL_new(identity), SSL_free) {
  BIO* bio = ssl_ ? BIO_new(socket_method()) : nullptr;
  if (!bio) throw std::bad_alloc();
  BIO_set_data(bio, &socket);
  SSL_set_bio(ssl_.get(), bio, bio);
  SSL_set_mode(ssl_.get(), SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ENABLE_PARTIAL_WRITE |
                               SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
  SSL_set_options(ssl_.get(), SSL_OP_NO_RENEGOTIATION);
  SSL_set_accept_state(ssl_.get());
}

Tls::Tls(Socket& socket, const std::string& host) : Tls(socket, client_context()) {
  SSL_set_connect_state(ssl_.get());
  // A proxy with several sites picks its certificate by this name.
  SSL_set_tlsext_host_name(ssl_.get(), host.c_str());
}

Progress Tls::shake_hands() {
  return progress_of(ssl_.get(), [&](std::size_t*) { return SSL_do_handshake(ssl_.get()); });
}

Progress Tls::receive_some(asio::mutable_buffer space) {
  return progress_of(ssl_.get(), [&](std::size_t* got) {
    return SSL_read_ex(ssl_.get(), space.data(), space.size(), got);
  });
}

Progress Tls::send_some(asio::const_buffer bytes) {
  return progress_of(ssl_.get(), [&](std::size_t* sent) {
    return SSL_write_ex(ssl_.get(), bytes.data(), bytes.size(), sent);
  });
}

std::string Tls::peer_fingerprint() const {
  return fingerprint(SSL_get0_peer_certificate(ssl_.get()));
}

}  // namespace arena::net
