#include "server/sessions/session.hpp"

#include <spdlog/spdlog.h>

#include "common/core/error.hpp"
#include "common/core/hash.hpp"
#include "common/core/limits.hpp"
#include "common/games/catalogue.hpp"
#include "server/message.hpp"
#include "server/sessions/hub.hpp"
#include "server/sessions/requests.hpp"

namespace arena {

Session::Session(Hub& hub, SessionId id, std::shared_ptr<net::Link> link)
    : hub_(hub),
      id_(id),
      link_(std::move(link)),
      outbox_(*link_, hub.metrics()),
      opened_(hub.now()),
      last_progress_(opened_),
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
    spend_requests(1);
    account_ = hub_.accounts().find(token_digest_);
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
  token_digest_ = hello.token().empty() ? "" : sha256(hello.token());
  account_ = hub_.gate().admit(token_digest_, address(), hub_.now());
  muted_until_ = hub_.gate().muted_until(*account_, address());
  if (account_->role != proto::SPECTATOR)
    link_->set_max_message_bytes(limits::kLoggedInMessageBytes);
  spdlog::debug("session {} from {} joined as {} {}", id_, link_->peer(),
                proto::Role_Name(account_->role), account_->name);

  proto::ServerMessage answer;
  proto::Welcome& welcome = *answer.mutable_welcome();
  welcome.set_version(kProtocolVersion);
  welcome.set_session(id_);
  welcome.set_role(account_->role);
  welcome.set_name(account_->name);
  for (const GameInfo& game : catalogue()) welcome.add_ladder_games(game.name);
  *welcome.mutable_arenas() = hub_.arena_list();
  send(encoded(answer));
}

void Session::check_account() {
  try {
    if (welcomed()) hub_.accounts().find(token_digest_);
  } catch (const Error& error) {
    close(error.what());
  }
}

void Session::set_seat(std::optional<int> arena) {
  const std::optional<int> left = std::exchange(seat_, arena);
  if (!left || left == arena) return;
  // If this can't be queued, the seat is freed by its silence.
  attempt([&] {
    hub_.arenas().submit({*left, {}, [id = id_](LiveArena& live, proto::Reply&) {
                            live.guests().remove_if(
                                [id](const Guest& guest) { return guest.driver == id; });
                          }});
  });
}

void Session::spend_requests(int count) {
  constexpr auto kPrice =
      net::Clock::duration(std::chrono::seconds(1)) / limits::kCommandsPerSecond;
  const auto paid_until = std::max(requests_paid_until_, hub_.now()) + count * kPrice;
  if (paid_until > hub_.now() + limits::kCommandBurst * kPrice) {
    throw Error("too many requests; the limit is {} a second", limits::kCommandsPerSecond);
  }
  requests_paid_until_ = paid_until;
}

void Session::note_target(int arena) {
  if (hub_.now() < muted_until_) {
    throw Error("after a kick by the host, you can't place targets for another {}",
                minutes_left(muted_until_, hub_.now()));
  }
  ++target_requests_;
  targeted_arenas_.insert(arena);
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

void Session::watch(int arena, bool compact, std::optional<Region> view) {
  if (watched_ != arena) set_seat(std::nullopt);
  watched_ = arena;
  compact_ = compact;
  lens_ = {view};
  stage_sent_.reset();
  outbox_.drop_frames();
  if (!behind_since_) start_stream(hub_.feed(arena));
}

void Session::look_at(Region view) {
  if (!compact_) throw Error("a view needs compact frames; ask for them with Watch");
  lens_.view = view;
}

void Session::start_stream(Feed& feed) {
  if (stage_sent_ != feed.stage_message()) send(stage_sent_ = feed.stage_message());
  send_frame(feed, true);
}

std::size_t Session::send_frame(Feed& feed, bool keyframe) {
  if (keyframe) lens_.held = {};
  const net::Bytes& frame = compact_ ? feed.compact_frame(lens_) : feed.plain_frame(keyframe);
  outbox_.push(frame, Outbox::Kind::frame);
  return frame->size();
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
  if (stage_sent_ != feed.stage_message() || !feed.continues()) return start_stream(feed);
  send_inspection(feed, send_frame(feed, false));
}

// In a busy view of a large arena, inspections give way to the ships and come once a second.
void Session::send_inspection(const Feed& feed, std::size_t frame_bytes) {
  constexpr std::size_t kBytesPerScene = 2900;
  net::Bytes inspection = followed() ? feed.inspection(*followed(), *account_) : nullptr;
  if (!inspection) return;
  const bool busy =
      compact_ && !lens_.held.whole && frame_bytes + inspection->size() > kBytesPerScene;
  if (busy && hub_.now() - inspected_ < std::chrono::seconds(1)) return;
  inspected_ = hub_.now();
  outbox_.push(std::move(inspection), Outbox::Kind::frame);
}

void Session::on_sent() {
  outbox_.on_sent();
}

void Session::patrol() {
  if (outbox_.idle() || outbox_.writes_finished() != writes_seen_) last_progress_ = hub_.now();
  writes_seen_ = outbox_.writes_finished();
  // Long enough for the largest download on a slow link.
  if (const auto most = 6 * limits::kStallTime; hub_.now() - last_progress_ > most) {
    drop(fmt::format("too slow: one message took over {} seconds", most.count()));
  }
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
  set_seat(std::nullopt);
  hub_.remove(id_);
}

}  // namespace arena
