#include "common/net/dial.hpp"

#include <boost/asio/connect.hpp>

#include "common/core/limits.hpp"
#include "common/net/stream.hpp"
#include "common/net/websocket.hpp"

namespace arena::net {
namespace {

using asio::ip::tcp;

struct Attempt : std::enable_shared_from_this<Attempt> {
  Attempt(Loop& loop, Address to, std::string pinned, Dialled when_done)
      : resolver(loop.context()),
        stream(std::make_shared<Stream>(Socket(loop.context()))),
        address(std::move(to)),
        fingerprint(std::move(pinned)),
        done(std::move(when_done)) {}

  // A handler that goes on to `next` unless the step failed.
  template <class Next>
  auto then(Next next) {
    return [self = shared_from_this(), next](ErrorCode error, const auto&... results) {
      if (error) return self->fail(self->stream->timed_out() ? "no answer" : error.message());
      next(results...);
    };
  }

  void resolve() {
    resolver.async_resolve(
        address.host, std::to_string(address.port),
        then([this](const tcp::resolver::results_type& found) { connect(found); }));
  }

  void connect(const tcp::resolver::results_type& endpoints) {
    stream->set_deadline(limits::kHandshakeTime);
    asio::async_connect(stream->socket(), endpoints, then([this](const tcp::endpoint&) {
                          ErrorCode reported_by_next_step;
                          // NOLINTNEXTLINE(bugprone-unused-return-value)
                          stream->socket().set_option(tcp::no_delay(true), reported_by_next_step);
                          if (fingerprint.empty()) return upgrade();
                          stream->connect_tls(address.host, then([this] { check_certificate(); }));
                        }));
  }

  void check_certificate() {
    if (stream->peer_fingerprint() == fingerprint) return upgrade();
    fail("its certificate is not the one in the invite; ask the host for a new invite");
  }

  void upgrade() {
    open_websocket(stream, address, [self = shared_from_this()](auto link, const auto& failure) {
      link ? self->done(std::move(link), {}) : self->fail(failure);
    });
  }

  void fail(const std::string& cause) const {
    done(nullptr, "can't connect to " + address.text() + ": " + cause);
  }

  tcp::resolver resolver;
  std::shared_ptr<Stream> stream;
  Address address;
  std::string fingerprint;
  Dialled done;
};

}  // namespace

void dial(Loop& loop, const Address& address, const std::string& fingerprint, Dialled done) {
  std::make_shared<Attempt>(loop, address, fingerprint, std::move(done))->resolve();
}

}  // namespace arena::net
