#include "common/net/websocket.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/prefetch.hpp"
#include "common/core/text.hpp"
#include "common/net/stream.hpp"

namespace arena::net {

namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;

// Beast finds these two by argument-dependent lookup.
void beast_close_socket(Stream& stream) {
  stream.close();
}

template <class Handler>
void async_teardown(beast::role_type role, Stream& stream, Handler&& handler) {
  websocket::async_teardown(role, stream.socket(), std::forward<Handler>(handler));
}

namespace {

constexpr std::size_t kCloseReasonBytes = 123;  // what fits in a close frame
constexpr std::size_t kUsualRequestBytes = 128;
constexpr std::size_t kKeptBufferBytes = 64 << 10;
constexpr std::chrono::seconds kCloseTime{5};

using Request = http::request<http::empty_body>;

// What goes before a server's binary message of `size` bytes: RFC 6455, section 5.2.
class FrameHeader {
 public:
  explicit FrameHeader(std::uint64_t size = 0) {
    constexpr unsigned char kWholeAndBinary = 0x82;
    const int size_bytes = size < 126 ? 0 : size <= 0xffff ? 2 : 8;
    bytes_ = {kWholeAndBinary, static_cast<unsigned char>(size_bytes == 0   ? size
                                                          : size_bytes == 2 ? 126
                                                                            : 127)};
    for (int byte = size_bytes - 1; byte >= 0; --byte) bytes_.push_back(size >> (8 * byte));
  }
  asio::const_buffer buffer() const { return {bytes_.data(), bytes_.size()}; }

 private:
  boost::container::static_vector<unsigned char, 10> bytes_;
};

class WebSocket final : public Link, public std::enable_shared_from_this<WebSocket> {
 public:
  WebSocket(std::shared_ptr<Stream> stream, std::string peer)
      : stream_(std::move(stream)), socket_(*stream_), peer_(std::move(peer)) {
    socket_.set_option(websocket::stream_base::timeout{websocket::stream_base::none(),
                                                       limits::kSilenceTime, true});
    socket_.binary(true);
    socket_.auto_fragment(false);
    socket_.control_callback([this](websocket::frame_type type, beast::string_view) {
      peer_closing_ |= type == websocket::frame_type::close;
    });
  }

  void accept(const Request& request, std::shared_ptr<const Routes> routes) {
    serving_ = true;
    socket_.async_accept(request, Stream::Done([self = shared_from_this(),
                                                routes = std::move(routes)](ErrorCode error) {
                           if (!error) routes->link(self);
                         }));
  }

  void connect(const Address& address, Dialled done) {
    auto response = std::make_shared<websocket::response_type>();
    socket_.async_handshake(
        *response, address.text(), "/ws",
        Stream::Done(
            [self = shared_from_this(), response, done = std::move(done)](ErrorCode error) {
              if (!error) return done(self, {});
              if (error != websocket::error::upgrade_declined)
                return done({}, self->explain(error));
              done({}, "HTTP " + std::to_string(response->result_int()) + " " +
                           printable(trimmed(response->body()).substr(0, kCloseReasonBytes)));
            }));
  }

  void start(Listener& listener, std::size_t max_message_bytes) override {
    stream_->clear_deadline();
    listener_ = &listener;
    socket_.read_message_max(max_message_bytes);
    read();
  }

  void set_max_message_bytes(std::size_t bytes) override { socket_.read_message_max(bytes); }

  void send(Bytes message) override {
    if (!send_at_once(message)) return;
    asio::post(stream_->get_executor(), [report = when_sent({})] { report({}, 0); });
  }

  // A server's frames aren't masked, so they skip Beast, whose work on each would rival the
  // kernel's. The stream keeps them apart from Beast's pings and closes.
  bool send_at_once(const Bytes& message) override {
    if (closing_ || peer_closing_) return false;
    if (!serving_) {
      socket_.async_write(asio::buffer(*message), when_sent(message));
      return false;
    }
    header_ = FrameHeader(message->size());
    Stream::Few<asio::const_buffer> frame{header_.buffer(), asio::buffer(*message)};
    if (stream_->write_now(frame)) return true;
    stream_->write(frame, when_sent(message));
    return false;
  }

  void warm_up() const override {
    prefetch(*this);
    prefetch(*stream_);
  }

  void close(const std::string& reason) override {
    if (std::exchange(closing_, true)) return;
    our_reason_ = reason;
    stream_->set_deadline(kCloseTime);
    // Cutting may split a character, which `printable` mends.
    const websocket::close_reason frame(websocket::close_code::normal,
                                        printable(reason.substr(0, kCloseReasonBytes)));
    socket_.async_close(frame, Stream::Done([self = shared_from_this()](ErrorCode) {}));
  }

  void abandon() override {
    listener_ = nullptr;
    stream_->close();
  }

  bool secure() const override { return stream_->secure(); }
  std::string peer() const override { return peer_; }

 private:
  Stream::Transferred when_sent(Bytes kept) {
    return [self = shared_from_this(), kept = std::move(kept)](ErrorCode error, std::size_t) {
      // A failed write also ends the read, which reports it.
      if (!error && self->listener_ && !self->closing_) self->listener_->on_sent();
    };
  }

  // Given the buffer to size, Beast would set aside 1.5 KB for each spectator's small requests, and
  // would fail an assertion if a close had meanwhile drained the rest of a message.
  void read() {
    const std::size_t room =
        std::max({kUsualRequestBytes, inbox_.size(), inbox_.capacity() - inbox_.size()});
    socket_.async_read_some(inbox_.prepare(room),
                            [self = shared_from_this()](ErrorCode error, std::size_t bytes) {
                              if (error) return self->finish(error);
                              self->inbox_.commit(bytes);
                              self->socket_.is_message_done() ? self->deliver() : self->read();
                            });
  }

  void deliver() {
    if (listener_ && !closing_) {
      listener_->on_message({static_cast<const char*>(inbox_.data().data()), inbox_.size()});
    }
    inbox_.clear();
    if (inbox_.capacity() > kKeptBufferBytes) inbox_.shrink_to_fit();
    read();
  }

  void finish(ErrorCode error) {
    stream_->close();
    if (Listener* listener = std::exchange(listener_, nullptr)) listener->on_closed(explain(error));
  }

  std::string explain(ErrorCode error) const {
    if (closing_) return our_reason_;
    const websocket::close_reason& theirs = socket_.reason();
    if (!theirs.reason.empty()) return printable({theirs.reason.data(), theirs.reason.size()});
    if (theirs.code == websocket::close_code::too_big ||
        error == websocket::error::message_too_big) {
      return "a message was over the size limit";
    }
    if (error == beast::error::timeout || stream_->timed_out()) return "no answer";
    if (error.category() == make_error_code(websocket::error::closed).category()) {
      return error == websocket::error::closed ? "the connection was closed" : error.message();
    }
    return "the connection was lost";
  }

  std::shared_ptr<Stream> stream_;
  websocket::stream<Stream&, false> socket_;
  beast::flat_buffer inbox_;
  Listener* listener_ = nullptr;
  FrameHeader header_;  // of the message in flight
  bool serving_ = false;
  bool closing_ = false;
  bool peer_closing_ = false;
  std::string peer_;
  std::string our_reason_;
};

struct Exchange : std::enable_shared_from_this<Exchange> {
  void read() {
    http::async_read(
        *stream, buffer, request, [self = shared_from_this()](ErrorCode error, std::size_t) {
          error ? self->answer({400, "bad request: " + error.message() + "\n"}) : self->route();
        });
  }

  void route() {
    std::string_view path(request.target().data(), request.target().size());
    path = path.substr(0, path.find('?'));
    if (path == "/ws" && routes->link && websocket::is_upgrade(request)) {
      return upgrade();
    }
    if (request.method() != http::verb::get && request.method() != http::verb::head) {
      return answer({405, "only GET and HEAD are served\n"});
    }
    answer(routes->page(path));
  }

  void upgrade() {
    Admission& admission = stream->admission();
    try {
      // Of several, the last is the nearest proxy's.
      const auto [first, end] = request.equal_range("X-Real-IP");
      if (first != end) admission.move_to(admission.origin().behind(std::prev(end)->value()));
    } catch (const Error& limit) {
      return answer(refusal_page(limit));
    }
    std::make_shared<WebSocket>(stream, admission.origin().name)->accept(request, routes);
  }

  void answer(Page page) {
    response.result(page.status);
    response.set(http::field::content_type, page.content_type);
    response.set(http::field::cache_control, "no-store");
    response.set("X-Content-Type-Options", "nosniff");
    response.set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'");
    response.keep_alive(false);
    response.content_length(page.body.size());
    if (request.method() != http::verb::head) response.body() = std::move(page.body);
    http::async_write(*stream, response, [self = shared_from_this()](ErrorCode, std::size_t) {});
  }

  std::shared_ptr<Stream> stream;
  std::shared_ptr<const Routes> routes;
  beast::flat_buffer buffer;
  Request request;
  websocket::response_type response;
};

}  // namespace

void serve_request(std::shared_ptr<Stream> stream, std::shared_ptr<const Routes> routes) {
  const auto exchange = std::make_shared<Exchange>();
  exchange->stream = std::move(stream);
  exchange->routes = std::move(routes);
  exchange->read();
}

void open_websocket(std::shared_ptr<Stream> stream, const Address& address, Dialled done) {
  std::make_shared<WebSocket>(std::move(stream), address.host)->connect(address, std::move(done));
}

}  // namespace arena::net
