#include "common/wire/frame_codec.hpp"

#include "common/wire/recording.hpp"
#include "proto/recording.pb.h"
#include "proto/session.pb.h"
#include "tests/support/errors.hpp"
#include "tests/support/pilots.hpp"
#include "tests/wire/random_scene.hpp"

namespace arena::test {
namespace {

proto::Frame next_frame(const FrameEncoder& encoder) {
  proto::Frame frame;
  encoder.has_delta() ? encoder.write_delta(frame) : encoder.write_keyframe(frame);
  return frame;
}

TEST(FrameCodec, AnyScenesSurviveAndALateJoinerSeesTheSame) {
  Random random(1, Purpose::start);
  FrameEncoder encoder;
  FrameDecoder early;
  FrameDecoder late;
  for (int step = 0, ships = 5; step < 300; ++step) {
    if (step % 50 == 49) ships = random.below(200);
    encoder.push(random_scene(random, ships));
    proto::Frame frame = next_frame(encoder);
    ASSERT_TRUE(early.decode(frame) == encoder.scene()) << step;
    if (step % 7 == 0) {
      late = {};
      frame.Clear();
      encoder.write_keyframe(frame);
    }
    ASSERT_TRUE(late.decode(frame) == encoder.scene()) << step;
  }
}

TEST(FrameCodec, AGapOrDamageIsNoticed) {
  Random random(2, Purpose::start);
  FrameEncoder encoder;
  encoder.push(random_scene(random, 20));
  FrameDecoder in_step;
  in_step.decode(next_frame(encoder));
  encoder.push(random_scene(random, 20));
  const proto::Frame delta = next_frame(encoder);
  EXPECT_REFUSED(FrameDecoder().decode(delta), "never came");

  for (std::size_t at = 0; at < delta.columns().size(); ++at) {
    proto::Frame damaged = delta;
    damaged.mutable_columns()->resize(at);
    EXPECT_THROW(FrameDecoder(in_step).decode(damaged), Error);
  }
  proto::Frame wrong = delta;
  wrong.set_checksum(delta.checksum() + 1);
  EXPECT_REFUSED(in_step.decode(wrong), "checksum");
  EXPECT_REFUSED(in_step.decode(delta), "never came");
}

TEST(FrameCodec, LearningShipsTakeUnderThreeAndAHalfBytesEach) {
  constexpr int kScenes = 200;
  Match match(learners_on_classic(Learner::quick, 1024, 1));
  match.advance(20'000);
  FrameEncoder encoder;
  std::size_t bytes = 0;
  for (int scene = 0; scene < kScenes; ++scene) {
    match.advance_scene();
    encoder.push(match.scene());
    proto::ServerMessage message;
    *message.mutable_frame() = next_frame(encoder);
    bytes += message.ByteSizeLong();
  }
  EXPECT_LE(static_cast<double>(bytes) / kScenes / 1024, 3.5);
}

class Recordings : public testing::Test {
 protected:
  Recordings() {
    Match match(learners_on_classic(Learner::quick, 3, 1));
    Recorder recorder;
    match.play_out(2000, [&](const Scene& scene) {
      scenes.push_back(scene);
      scenes.back().time_ms = 50 * (std::ssize(scenes) - 1);
      recorder.add(scene);
    });
    Stage stage = match.stage();
    stage.squads = {{3}};
    bytes = recorder.finish(stage, record);
  }

  MatchRecord record{"chase", 1, "classic", 9, {{"one", "abc", 2}}, 77};
  std::vector<Scene> scenes;
  std::string bytes;
};

TEST_F(Recordings, SeekAnywhere) {
  Recording recording(bytes);
  EXPECT_EQ(recording.record(), record);
  ASSERT_EQ(recording.scenes(), 251);
  Random random(3, Purpose::start);
  for (int seek = 0; seek < 50; ++seek) {
    const int index = random.below(250);
    for (const int at : {index, index, index + 1})
      ASSERT_TRUE(recording.scene(at) == scenes[at]) << at;
  }
}

TEST_F(Recordings, TruncatedAndNewerOnesAreRefused) {
  for (std::size_t size = 30; size < bytes.size(); size += 97) {
    EXPECT_REFUSED(Recording(bytes.substr(0, size)), "truncated");
  }
  proto::Recording file;
  file.ParseFromString(bytes);
  file.set_version(2);
  EXPECT_REFUSED(Recording(file.SerializeAsString()), "version 2, newer");
}

}  // namespace
}  // namespace arena::test
