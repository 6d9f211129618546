#include "common/wire/recording.hpp"

#include <google/protobuf/io/coded_stream.h>

#include <cassert>
#include <utility>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"
#include "common/wire/packing.hpp"
#include "common/wire/stage_codec.hpp"
#include "proto/frame.pb.h"
#include "proto/recording.pb.h"

namespace arena {
namespace {

constexpr const char* kFormat = "thrust-arena recording";
constexpr int kKeyframeInterval = 100;
constexpr std::size_t kMostMatchBytes = 1 << 20;
constexpr int kFewestFrameBytes = 8;

[[noreturn]] void refuse_damage() {
  throw Error("the recording is truncated or damaged");
}

MatchRecord read_record(const proto::Recording::Match& in) {
  MatchRecord record{printable(in.game()),
                     static_cast<int>(in.rules_version()),
                     printable(in.course()),
                     in.seed(),
                     {},
                     in.state_hash()};
  for (const auto& seat : in.seats()) {
    record.seats.push_back({printable(seat.name()), printable(seat.pilot_hash()), seat.score()});
  }
  return record;
}

}  // namespace

void Recorder::add(Scene scene) {
  scene.time_ms = std::int64_t{scenes_} * 1000 / kScenesPerSecond;
  encoder_.push(std::move(scene));
  proto::Frame frame;
  if (scenes_++ % kKeyframeInterval == 0) {
    encoder_.write_keyframe(frame);
  } else {
    encoder_.write_delta(frame);
  }
  Run length;
  length.put(frame.ByteSizeLong());
  frames_ += length.bytes();
  frame.AppendToString(&frames_);
}

std::string Recorder::finish(const Stage& stage, const MatchRecord& record) const {
  proto::Recording::Match match;
  match.set_game(record.game);
  match.set_rules_version(record.rules_version);
  match.set_course(record.course);
  match.set_seed(record.seed);
  match.set_state_hash(record.state_hash);
  for (const MatchRecord::Seat& seat : record.seats) {
    proto::Recording::Seat& out = *match.add_seats();
    out.set_name(seat.name);
    out.set_pilot_hash(seat.pilot_hash);
    out.set_score(seat.score);
  }
  proto::Stage look;
  write_stage(stage, look);
  proto::Recording file;
  file.set_format(kFormat);
  file.set_version(kRecordingFormatVersion);
  file.set_stage(look.SerializeAsString());
  file.set_frames(frames_);
  file.set_match(match.SerializeAsString());
  return file.SerializeAsString();
}

Recording::Recording(std::string_view bytes) {
  proto::Recording file;
  file.set_format(kFormat);
  if (!bytes.starts_with(file.SerializeAsString())) throw Error("this is not a recording");
  if (bytes.size() > limits::kRecordingBytes) {
    throw Error("the recording is larger than the limit of {} bytes", limits::kRecordingBytes);
  }
  const bool parsed = file.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
  if (file.version() > kRecordingFormatVersion) {
    throw Error(
        "the recording has format version {}, newer than this program's {}; upgrade Thrust Arena",
        file.version(), kRecordingFormatVersion);
  }
  proto::Stage look;
  proto::Recording::Match match;
  if (!parsed || file.match().empty() || file.match().size() > kMostMatchBytes ||
      file.stage().size() > limits::kServerMessageBytes || !look.ParseFromString(file.stage()) ||
      !match.ParseFromString(file.match())) {
    refuse_damage();
  }
  stage_ = read_stage(look);
  record_ = read_record(match);

  frames_ = std::move(*file.mutable_frames());
  const int end = static_cast<int>(frames_.size());
  google::protobuf::io::CodedInputStream in(reinterpret_cast<const std::uint8_t*>(frames_.data()),
                                            end);
  do {
    int size = 0;
    if (!in.ReadVarintSizeAsInt(&size) || size < kFewestFrameBytes ||
        std::cmp_greater(size, limits::kServerMessageBytes)) {
      refuse_damage();
    }
    spans_.emplace_back(in.CurrentPosition(), size);
    if (!in.Skip(size)) refuse_damage();
  } while (in.CurrentPosition() < end);
}

const Scene& Recording::scene(int index) {
  assert(index >= 0 && index < scenes());
  const int keyframe = index - index % kKeyframeInterval;
  const int last = std::exchange(decoded_, -1);
  for (int next = last >= keyframe && last <= index ? last + 1 : keyframe; next <= index; ++next) {
    proto::Frame frame;
    if (!frame.ParseFromArray(&frames_[spans_[next].first], spans_[next].second)) refuse_damage();
    check_scene(stage_, decoder_.decode(frame));
  }
  decoded_ = index;
  return decoder_.scene();
}

}  // namespace arena
