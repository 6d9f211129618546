// Recordings: opened, played, sought in and verified. An input's first part is a file, and the
// others are plain frames to append to that file's own.

#include <google/protobuf/io/coded_stream.h>

#include "common/contest/replay.hpp"
#include "common/core/text.hpp"
#include "common/wire/packing.hpp"
#include "proto/frame.pb.h"
#include "proto/recording.pb.h"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/plain_frames.hpp"
#include "tests/support/pilots.hpp"

namespace arena::fuzz {
namespace {

// The games, with matches of a few scenes so that verifying one is quick, and a pilot for each.
struct Sprints {
  Sprints() {
    for (GameInfo& game : games) {
      game.episode_ticks = 3 * game.ticks_per_second / kScenesPerSecond;
      pilots.push_back(test::random_pilot(game, "", {}, 1));
    }
  }
  std::vector<GameInfo> games = catalogue();
  std::vector<Pilot> pilots;
};

const Sprints& sprints() {
  static const Sprints all;
  return all;
}

std::string taken_apart(const std::string& recording) {
  proto::Recording file;
  file.ParseFromString(recording);
  const std::string frames = std::exchange(*file.mutable_frames(), "");
  Inputs parts{file.SerializeAsString()};
  google::protobuf::io::CodedInputStream in(reinterpret_cast<const std::uint8_t*>(frames.data()),
                                            static_cast<int>(frames.size()));
  std::string bytes;
  for (int size = 0; in.ReadVarintSizeAsInt(&size) && in.ReadString(&bytes, size);) {
    proto::Frame frame;
    frame.ParseFromString(bytes);
    make_plain(frame);
    parts.push_back(frame.SerializeAsString());
  }
  return from_parts(parts);
}

std::string put_together(const Inputs& parts) {
  proto::Recording file;
  if (parts.size() == 1 || !file.ParseFromString(parts[0])) return parts[0];
  FrameSealer sealer;
  for (const std::string& part : std::span(parts).subspan(1)) {
    proto::Frame frame;
    frame.ParseFromString(part);
    sealer.seal(frame);
    Run length;
    length.put(frame.ByteSizeLong());
    *file.mutable_frames() += length.bytes() + frame.SerializeAsString();
  }
  return file.SerializeAsString();
}

// Long enough to have a second keyframe.
std::string long_recording() {
  Match match(test::learners_on_classic(Learner::classic, 1, 1));
  Recorder recorder;
  for (int scene = 0; scene < 102; ++scene) {
    match.advance_scene();
    recorder.add(match.scene());
  }
  Stage stage = match.stage();
  stage.squads = {{1}};
  stage.call_signs = {"ship"};
  return recorder.finish(stage, {"chase"});
}

Inputs recording_seeds() {
  Inputs seeds{from_parts({long_recording()})};
  for (int index = 0; const GameInfo& game : sprints().games) {
    const auto pilot = std::make_shared<Pilot>(sprints().pilots[index++]);
    const std::vector<Contender> seats{{"one", pilot}, {"two", pilot}};
    seeds.push_back(taken_apart(record_match({&game, "", {1}}, seats, 0)));
  }
  return seeds;
}

bool run_recording(std::string_view input) {
  const Inputs parts = parts_of(input);
  std::optional<Recording> recording;
  if (parts.empty() || !accepts([&] { recording.emplace(put_together(parts)); })) return false;

  // A viewer goes on to other scenes after a damaged one.
  const int last = recording->scenes() - 1;
  bool whole = true;
  for (const int index : {0, std::min(1, last), last, last / 2, last, 0}) {
    whole &= accepts([&] {
      require(recording->scene(index).ships() == recording->stage().ships(),
              "a scene has its stage's ships");
    });
  }
  accepts([&] {
    verify_recording(*recording, choose_named("game", recording->record().game, sprints().games),
                     sprints().pilots);
  });
  return whole;
}

}  // namespace

Target recording_target() {
  return {"recording", Target::Form::protobuf, recording_seeds, run_recording};
}

}  // namespace arena::fuzz
