#include "server/sessions/feed.hpp"

#include "common/wire/stage_codec.hpp"
#include "server/message.hpp"

namespace arena {

Feed::Feed(Metrics& metrics, Bulletin first) : metrics_(metrics) {
  update(std::move(first));
}

void Feed::update(Bulletin bulletin) {
  const bool restaged = bulletin.stage != stage_;
  if (restaged) {
    stage_ = std::move(bulletin.stage);
    proto::ServerMessage message;
    write_stage(*stage_, *message.mutable_stage());
    stage_message_ = encoded(message);
  }
  encoder_.push(std::move(bulletin.scene));
  sights_.next_scene({stage_->width, stage_->height}, restaged || !continues());
  inspections_ = std::move(bulletin.inspections);
  keyframe_ = delta_ = nullptr;
  compact_frames_.clear();
}

template <class Write>
const net::Bytes& Feed::encode_once(net::Bytes& bytes, const Write& write) {
  if (bytes) return bytes;
  proto::ServerMessage message;
  write(*message.mutable_frame());
  metrics_.frames_encoded.Increment();
  return bytes = encoded(message);
}

const net::Bytes& Feed::plain_frame(bool keyframe) {
  return encode_once(keyframe ? keyframe_ : delta_, [&](proto::Frame& frame) {
    keyframe ? encoder_.write_keyframe(frame) : encoder_.write_delta(frame);
  });
}

const net::Bytes& Feed::compact_frame(Lens& lens) {
  const SightEncoder::Plan plan = sights_.plan(lens);
  return encode_once(compact_frames_[plan],
                     [&](proto::Frame& frame) { sights_.write(plan, frame); });
}

net::Bytes Feed::inspection(int ship, const Account& account) const {
  const auto found = inspections_.find(ship);
  return found == inspections_.end() ? nullptr : found->second.as_seen_by(account);
}

}  // namespace arena
