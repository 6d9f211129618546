#include "client/connection/client.hpp"

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"
#include "common/wire/stage_codec.hpp"

namespace arena {
namespace {

constexpr std::size_t kRefusalBytes = 4096;

template <class Event, class Value>
void emit(const Event& event, const Value& value) {
  if (event) event(value);
}

}  // namespace

proto::ClientMessage watch_request(const std::string& arena, std::optional<Region> view) {
  proto::ClientMessage message;
  message.mutable_watch()->set_arena(arena);
  message.mutable_watch()->set_compact(true);
  if (view) *message.mutable_watch()->mutable_view() = view_request(*view).view();
  return message;
}

proto::ClientMessage view_request(Region view) {
  proto::ClientMessage message;
  proto::View& body = *message.mutable_view();
  body.set_x(view.low.x);
  body.set_y(view.low.y);
  body.set_width(view.high.x - view.low.x);
  body.set_height(view.high.y - view.low.y);
  return message;
}

Client::Client(net::Loop& loop, const Destination& destination, Events events)
    : events_(std::move(events)), alive_(std::make_shared<Client*>(this)) {
  const net::Invite invite = destination.invite.value_or(net::Invite());
  proto::ClientMessage hello;
  hello.mutable_hello()->set_version(kProtocolVersion);
  hello.mutable_hello()->set_token(invite.token);
  request(hello);
  destination.dial(loop, destination.address, invite.fingerprint,
                   [this, alive = std::weak_ptr(alive_)](auto link, const std::string& failure) {
                     if (alive.expired()) return link ? link->abandon() : void();
                     if (!link) return on_closed(failure);
                     link_ = std::move(link);
                     link_->start(*this, limits::kServerMessageBytes);
                     send_next();
                   });
}

Client::~Client() {
  if (link_) link_->abandon();
}

void Client::request(proto::ClientMessage message, OnReply on_reply) {
  message.set_id(++last_request_);
  if (on_reply) awaited_[message.id()] = std::move(on_reply);
  outbox_.push_back(std::make_shared<const std::string>(message.SerializeAsString()));
  send_next();
}

void Client::send_next() {
  if (!link_ || sending_ || outbox_.empty()) return;
  sending_ = true;
  link_->send(outbox_.front());
  outbox_.pop_front();
}

void Client::on_sent() {
  sending_ = false;
  send_next();
}

void Client::on_closed(const std::string& reason) {
  emit(events_.closed, reason);
}

void Client::on_message(std::string_view bytes) {
  traffic_.bytes += bytes.size();
  try {
    proto::ServerMessage message;
    if (!message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
      throw Error("a message is damaged");
    }
    handle(message);
  } catch (const Error& error) {
    link_->close(fmt::format("bad data from the server: {}", error.what()));
  }
}

void Client::handle(proto::ServerMessage& message) {
  switch (message.body_case()) {
    case proto::ServerMessage::kWelcome:
      return emit(events_.welcome, message.welcome());
    case proto::ServerMessage::kArenas:
      return emit(events_.arenas, message.arenas());
    case proto::ServerMessage::kStage:
      stage_ = read_stage(message.stage());
      streaming_ = false;
      return emit(events_.stage, stage_);
    case proto::ServerMessage::kFrame:
      return handle_frame(message.frame());
    case proto::ServerMessage::kInspection:
      return emit(events_.inspection, message.inspection());
    case proto::ServerMessage::kReply: {
      proto::Reply& reply = *message.mutable_reply();
      reply.set_refusal(printable(reply.refusal().substr(0, kRefusalBytes)));
      if (const auto awaited = awaited_.extract(reply.id())) awaited.mapped()(reply);
      return;
    }
    case proto::ServerMessage::BODY_NOT_SET:  // something that a later server added
      return;
  }
}

void Client::handle_frame(const proto::Frame& frame) {
  if (stage_.bodies.empty()) throw Error("a frame came before its stage");
  const Sight& scene = decoder_.decode(frame);
  check_scene(stage_, scene, scene.all_ships() - scene.ships());
  ++traffic_.frames;
  if (std::exchange(streaming_, true) && frame.base() == 0) ++traffic_.resyncs;
  emit(events_.scene, scene);
}

}  // namespace arena
