#include "common/net/acceptor.hpp"

#include <sys/resource.h>

#include <map>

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

struct Headcount {
  int admitted = 0;
  int being_refused = 0;
  std::map<asio::ip::address, int> by_address;
};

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
    port.async_accept([self = shared_from_this()](ErrorCode error, Stream::Socket socket) {
      if (!self->port.is_open()) return;
      // Out of descriptors the port stays readable, so trying again at once would spin.
      if (error)
        return self->loop.after(std::chrono::milliseconds(100), [self] { self->accept(); });
      self->greet(std::move(socket));
      self->accept();
    });
  }

  void greet(Stream::Socket socket) {
    ErrorCode gone;
    const asio::ip::address peer = socket.remote_endpoint(gone).address();
    if (gone) return;
    const std::string refusal = why_not(peer);
    if (refusal.empty())
      return serve(std::move(socket), admit(peer), routes, limits::kHandshakeTime);
    if (heads->being_refused == kMostBeingRefused) return;
    ++heads->being_refused;
    const Routes refusing{[refusal](std::string_view) { return Page{503, refusal}; }};
    serve(std::move(socket), {nullptr, [heads = heads](void*) { --heads->being_refused; }},
          std::make_shared<Routes>(refusing), kRefusalTime);
  }

  std::string why_not(const asio::ip::address& peer) const {
    if (heads->admitted >= most.in_all)
      return fmt::format("the server has its limit of {} connections\n", most.in_all);
    const auto same = heads->by_address.find(peer);
    if (same == heads->by_address.end() || same->second < most.per_address ||
        (most.spare_loopback && peer.is_loopback()))
      return {};
    return fmt::format("your address has its limit of {} connections\n", most.per_address);
  }

  // The peer is counted for as long as the ticket lives.
  std::shared_ptr<void> admit(const asio::ip::address& peer) {
    ++heads->admitted;
    ++heads->by_address[peer];
    return {nullptr, [heads = heads, peer](void*) {
              --heads->admitted;
              if (--heads->by_address[peer] == 0) heads->by_address.erase(peer);
            }};
  }

  void serve(Stream::Socket socket, std::shared_ptr<void> ticket, const std::shared_ptr<Routes>& to,
             Clock::duration time) const {
    const auto stream = std::make_shared<Stream>(std::move(socket), std::move(ticket));
    stream->set_deadline(time);
    stream->accept_tls_if_offered(identity.context(), [stream, to](ErrorCode error) {
      if (!error) serve_request(stream, to);
    });
  }

  Loop& loop;
  asio::basic_socket_acceptor<tcp, Stream::executor_type> port;
  Identity identity;
  std::shared_ptr<Routes> routes;
  ConnectionLimits most;
  std::shared_ptr<Headcount> heads = std::make_shared<Headcount>();
};

Acceptor::Acceptor(Loop& loop, const Address& address, Identity identity, Routes routes,
                   ConnectionLimits limits)
    : state_(std::make_shared<State>(loop, std::move(identity), std::move(routes))) {
  state_->most = limits;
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
