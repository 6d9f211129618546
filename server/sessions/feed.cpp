#include "server/sessions/feed.hpp"

#include "common/wire/stage_codec.hpp"
#include "server/message.hpp"

namespace arena {

Feed::Feed(Metrics& metrics, Bulletin first) : metrics_(&metrics) {
  update(std::move(first));
}

void Feed::update(Bulletin bulletin) {
  if (bulletin.stage != stage_) {
    stage_ = std::move(bulletin.stage);
    proto::ServerMessage message;
    write_stage(*stage_, *message.mutable_stage());
    stage_message_ = encoded(message);
  }
  encoder_.push(std::move(bulletin.scene));
  inspections_ = std::move(bulletin.inspections);
  keyframe_ = delta_ = nullptr;
}

const net::Bytes& Feed::keyframe() {
  if (keyframe_) return keyframe_;
  proto::ServerMessage message;
  encoder_.write_keyframe(*message.mutable_frame());
  metrics_->frames_encoded.Increment();
  return keyframe_ = encoded(message);
}

const net::Bytes& Feed::delta() {
  if (delta_ || !encoder_.has_delta()) return delta_;
  proto::ServerMessage message;
  encoder_.write_delta(*message.mutable_frame());
  metrics_->frames_encoded.Increment();
  return delta_ = encoded(message);
}

net::Bytes Feed::inspection(int ship, const Account& account) const {
  const auto found = inspections_.find(ship);
  return found == inspections_.end() ? nullptr : found->second.as_seen_by(account);
}

}  // namespace arena
