#include "server/sessions/outbox.hpp"

#include "common/core/limits.hpp"

namespace arena {

void Outbox::push(net::Bytes bytes, Kind kind) {
  if (!writing_) return write(bytes);
  (kind == Kind::frame ? frame_bytes_ : message_bytes_) += bytes->size();
  frames_ += kind == Kind::frame ? 1 : 0;
  waiting_.push_back({std::move(bytes), kind});
}

void Outbox::write(const net::Bytes& bytes) {
  metrics_.sent_bytes.Increment(static_cast<double>(bytes->size()));
  writing_ = !link_.send_at_once(bytes);
  writes_finished_ += writing_ ? 0 : 1;
}

void Outbox::on_sent() {
  writing_ = false;
  ++writes_finished_;
  while (!writing_ && !waiting_.empty()) {
    const auto [bytes, kind] = std::move(waiting_.front());
    waiting_.pop_front();
    (kind == Kind::frame ? frame_bytes_ : message_bytes_) -= bytes->size();
    frames_ -= kind == Kind::frame ? 1 : 0;
    write(bytes);
  }
}

void Outbox::drop_frames() {
  waiting_.remove_if([](const Waiting& each) { return each.kind == Kind::frame; });
  frames_ = frame_bytes_ = 0;
}

bool Outbox::backlogged() const {
  // One large keyframe is no sign of a slow peer.
  return frames_ >= limits::kBacklogFrames || (frames_ > 2 && frame_bytes_ > limits::kBacklogBytes);
}

bool Outbox::overflowing() const {
  return waiting_.size() - frames_ > limits::kBacklogMessages ||
         message_bytes_ > limits::kServerMessageBytes;
}

}  // namespace arena
