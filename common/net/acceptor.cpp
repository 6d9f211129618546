#include "common/net/acceptor.hpp"

#include <sys/resource.h>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/net/stream.hpp"
#include "common/net/websocket.hpp"

namespace arena::net {

using asio::ip::tcp;

namespace {

// Explaining a refusal takes a connection too, so there is a limit to that as well.
constexpr int kMostBeingRefused = 64;
constexpr std::chrono::seconds kRefusalTime{2};

}  // namespace

struct Acceptor::State : std::enable_shared_from_this<State> {
  State(Loop& its_loop, Identity its_identity, Routes its_routes)
      : loop(its_loop),
        port(loop.context()),
        identity(std::move(its_identity)),
        routes(std::make_shared<Routes>(std::move(its_routes))) {}

  void listen(const Address& address) {
    const tcp::endpoint endpoint =
        *tcp::resolver(loop.context()).resolve(address.host, std::to_string(address.port)).begin();
    port.open(endpoint.protocol());
    port.set_option(tcp::acceptor::reuse_address(true));
    // Accepted sockets inherit these two.
    port.set_option(tcp::no_delay(true));
    port.set_option(tcp::acceptor::send_buffer_size(limits::kSendBufferBytes));
    port.bind(endpoint);
    port.listen();
  }

  void accept() {
    port.async_accept([self = shared_from_this()](ErrorCode error, Socket socket) {
      if (!self->port.is_open()) return;
      // Out of descriptors the port stays readable, so trying again at once would spin.
      if (error)
        return self->loop.after(std::chrono::milliseconds(100), [self] { self->accept(); });
      self->greet(std::move(socket));
      self->accept();
    });
  }

  void greet(Socket socket) {
    ErrorCode gone;
    const tcp::endpoint peer = socket.remote_endpoint(gone);
    if (gone) return;
    const Origin origin = Origin::parse(peer.address().to_string());
    const auto stream = std::make_shared<Stream>(std::move(socket));
    try {
      stream->admit(heads, origin);
    } catch (const Error& limit) {
      return refuse(stream, origin, limit);
    }
    serve(stream, routes, limits::kHandshakeTime);
  }

  void refuse(const std::shared_ptr<Stream>& stream, const Origin& origin, const Error& limit) {
    if (refused->in_all == kMostBeingRefused) return;
    stream->admit(refused, origin);
    const Routes refusing{[page = refusal_page(limit)](std::string_view) { return page; }};
    serve(stream, std::make_shared<Routes>(refusing), kRefusalTime);
  }

  void serve(const std::shared_ptr<Stream>& stream, const std::shared_ptr<Routes>& to,
             Clock::duration time) const {
    stream->set_deadline(time);
    stream->accept_tls_if_offered(identity.context(), [stream, to](ErrorCode error) {
      if (!error) serve_request(stream, to);
    });
  }

  Loop& loop;
  asio::basic_socket_acceptor<tcp, Stream::executor_type> port;
  Identity identity;
  std::shared_ptr<Routes> routes;
  std::shared_ptr<Headcount> heads = std::make_shared<Headcount>();
  std::shared_ptr<Headcount> refused =
      std::make_shared<Headcount>(Headcount{{kMostBeingRefused, kMostBeingRefused}});
};

Acceptor::Acceptor(Loop& loop, const Address& address, Identity identity, Routes routes,
                   ConnectionLimits limits)
    : state_(std::make_shared<State>(loop, std::move(identity), std::move(routes))) {
  state_->heads->most = limits;
  try {
    state_->listen(address);
  } catch (const boost::system::system_error& error) {
    throw Error("can't listen on {}: {}", address.text(), error.code().message());
  }
  state_->accept();
}

Acceptor::~Acceptor() {
  ErrorCode nothing_to_do_about_it;
  state_->port.close(nothing_to_do_about_it);  // NOLINT(bugprone-unused-return-value)
  // Handshakes under way outlive this object, but must not reach its owner.
  *state_->routes = {[](std::string_view) { return Page{503, "the server is shutting down\n"}; },
                     [](const std::shared_ptr<Link>& link) { link->abandon(); }};
}

Address Acceptor::address() const {
  const tcp::endpoint endpoint = state_->port.local_endpoint();
  return {endpoint.address().to_string(), endpoint.port()};
}

void allow_many_connections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace arena::net
