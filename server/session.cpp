#include "server/session.hpp"

#include <spdlog/spdlog.h>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "server/hub.hpp"
#include "server/message.hpp"
#include "server/requests.hpp"

namespace arena {

Session::Session(Hub& hub, SessionId id, std::shared_ptr<net::Link> link)
    : hub_(hub),
      id_(id),
      link_(std::move(link)),
      outbox_(*link_, hub.metrics()),
      opened_(hub.now()),
      requests_paid_until_(opened_) {
  link_->start(*this, limits::kClientMessageBytes);
}

Session::~Session() {
  link_->abandon();
}

void Session::on_message(std::string_view bytes) {
  if (closing_) return;
  proto::ClientMessage message;
  if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return drop("a message is truncated or is not a ClientMessage");
  }
  try {
    if (!welcomed()) return greet(message);
    spend_request();
    handle_request(hub_, *this, message);
  } catch (const Error& error) {
    if (!welcomed()) return drop(error.what());
    proto::Reply refusal;
    refusal.set_id(message.id());
    refusal.set_refusal(error.what());
    reply(refusal);
  }
}

void Session::greet(const proto::ClientMessage& message) {
  if (!message.has_hello()) throw Error("the first message must be a Hello");
  const proto::Hello& hello = message.hello();
  if (hello.version() != kProtocolVersion) {
    throw Error(
        "the client speaks protocol version {} and the server version {}; upgrade the older",
        hello.version(), kProtocolVersion);
  }
  if (!hello.token().empty() && !link_->secure()) throw Error("a token is accepted only over TLS");
  role_ = hello.token().empty() ? proto::SPECTATOR : hub_.role_of(hello.token());
  spdlog::log(role_ == proto::SPECTATOR ? spdlog::level::debug : spdlog::level::info,
              "session {} from {} joined as {}", id_, link_->peer(), proto::Role_Name(*role_));

  proto::ServerMessage answer;
  proto::Welcome& welcome = *answer.mutable_welcome();
  welcome.set_version(kProtocolVersion);
  welcome.set_session(id_);
  welcome.set_role(*role_);
  *welcome.mutable_arenas() = hub_.arena_list();
  send(encoded(answer));
}

void Session::spend_request() {
  constexpr auto kPrice =
      net::Clock::duration(std::chrono::seconds(1)) / limits::kCommandsPerSecond;
  const auto paid_until = std::max(requests_paid_until_, hub_.now()) + kPrice;
  if (paid_until > hub_.now() + limits::kCommandBurst * kPrice) {
    throw Error("too many requests; the limit is {} a second", limits::kCommandsPerSecond);
  }
  requests_paid_until_ = paid_until;
}

void Session::send(const net::Bytes& message) {
  if (closing_) return;
  outbox_.push(message, Outbox::Kind::message);
  if (outbox_.overflowing()) drop("too many replies are waiting to be read");
}

void Session::reply(proto::Reply reply) {
  if (!reply.refusal().empty()) hub_.metrics().refusals.Increment();
  proto::ServerMessage message;
  *message.mutable_reply() = std::move(reply);
  send(encoded(message));
}

void Session::watch(int arena) {
  watched_ = arena;
  followed_.reset();
  stage_sent_.reset();
  outbox_.drop_frames();
  if (!behind_since_) start_stream(hub_.feed(arena));
}

void Session::start_stream(Feed& feed) {
  if (stage_sent_ != feed.stage_message()) send(stage_sent_ = feed.stage_message());
  outbox_.push(feed.keyframe(), Outbox::Kind::frame);
}

void Session::show_scene() {
  if (!watched_ || closing_) return;
  Feed& feed = hub_.feed(*watched_);
  if (outbox_.backlogged()) {
    outbox_.drop_frames();
    behind_since_ = hub_.now();
    hub_.metrics().resyncs.Increment();
  }
  if (behind_since_) {
    if (!outbox_.idle()) return;
    behind_since_.reset();
    return start_stream(feed);
  }
  if (stage_sent_ != feed.stage_message() || !feed.delta()) return start_stream(feed);
  outbox_.push(feed.delta(), Outbox::Kind::frame);
  if (net::Bytes inspection = followed_ ? feed.inspection(*followed_) : nullptr) {
    outbox_.push(std::move(inspection), Outbox::Kind::frame);
  }
}

void Session::on_sent() {
  outbox_.on_sent();
}

void Session::patrol() {
  if (!welcomed() && hub_.now() - opened_ > limits::kHandshakeTime) {
    drop(fmt::format("no Hello within {} seconds", limits::kHandshakeTime.count()));
  }
  if (behind_since_ && hub_.now() - *behind_since_ > limits::kStallTime) {
    drop(
        fmt::format("too slow: behind the stream for over {} seconds", limits::kStallTime.count()));
  }
}

void Session::drop(const std::string& reason) {
  if (closing_) return;
  spdlog::info("session {} from {} dropped: {}", id_, link_->peer(), reason);
  hub_.metrics().sessions_dropped.Increment();
  close(reason);
}

void Session::close(const std::string& reason) {
  closing_ = true;
  outbox_.drop_frames();
  link_->close(reason);
}

void Session::on_closed(const std::string& reason) {
  spdlog::debug("session {} ended: {}", id_, reason);
  hub_.remove(id_);
}

}  // namespace arena
