// Compact frames.

#include "common/core/limits.hpp"
#include "common/wire/sight_decoder.hpp"
#include "common/wire/sight_encoder.hpp"
#include "proto/session.pb.h"
#include "tests/bench/flight.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/sights.hpp"
#include "tests/wire/random_scene.hpp"

namespace arena::test {
namespace {

class CompactFrames : public testing::Test {
 protected:
  static constexpr Point kSize{8000, 6000};

  struct Spectator {
    Lens lens;
    SightDecoder decoder;
  };

  void push(Scene scene) {
    stream.push(std::move(scene));
    encoder.next_scene(kSize, !stream.has_delta());
  }

  // Ships and props drift, and some are beyond the edge.
  void drift(int ships = 6000) {
    Scene scene = stream.scene();
    if (scene.ships() != ships) {
      scene = random_scene(random, ships);
      for (auto& x : scene.columns[Scene::kX]) x = to_units(random.uniform(-20, kSize.x + 20));
      for (auto& y : scene.columns[Scene::kY]) y = to_units(random.uniform(-20, kSize.y + 20));
      scene.props.clear();
      for (std::uint32_t id = 0; id < 300; ++id) {
        scene.props.push_back({id, 0, random.below(64'000), random.below(48'000), 80});
      }
    }
    for (const Scene::Column axis : {Scene::kX, Scene::kY}) {
      for (auto& place : scene.columns[axis]) place += random.below(401) - 200;
    }
    for (Scene::Prop& prop : scene.props) prop.x += random.below(401) - 200;
    scene.columns[Scene::kScore][random.below(ships)] /= 2;
    ++scene.tick;
    push(scene);
  }

  proto::Frame frame_for(Lens& lens) {
    proto::Frame frame;
    encoder.write(encoder.plan(lens), frame);
    return frame;
  }
  const Sight& show(Spectator& to) { return to.decoder.decode(frame_for(to.lens)); }

  Random random{1, Purpose::start};
  FrameEncoder stream;
  SightEncoder encoder{stream.stream()};
};

TEST_F(CompactFrames, AnyScenesSurviveAndALateJoinerSeesTheSame) {
  Spectator early;
  Spectator late;
  for (int step = 0, ships = 5; step < 300; ++step) {
    if (step % 50 == 49) ships = random.below(200);
    push(random_scene(random, ships));
    if (step % 7 == 0) late = {};
    ASSERT_TRUE(is_true_to(show(early), stream.scene())) << step;
    ASSERT_TRUE(is_true_to(show(late), stream.scene())) << step;
  }
}

TEST_F(CompactFrames, AGapOrDamageIsNoticed) {
  for (const std::optional<Region> view : {std::optional<Region>(), {{{0, 0}, {500, 500}}}}) {
    Spectator spectator{{view}};
    drift(view ? 6000 : 20);
    show(spectator);
    drift(view ? 6000 : 20);
    const proto::Frame delta = frame_for(spectator.lens);
    EXPECT_REFUSED(SightDecoder().decode(delta), "never came");
    for (std::size_t at = 0; at < delta.tiles().size(); ++at) {
      proto::Frame damaged = delta;
      damaged.mutable_tiles()->resize(at);
      EXPECT_THROW(SightDecoder(spectator.decoder).decode(damaged), Error);
    }
    proto::Frame wrong = delta;
    wrong.set_checksum(delta.checksum() + 1);
    EXPECT_REFUSED(spectator.decoder.decode(wrong), "checksum");
    EXPECT_REFUSED(spectator.decoder.decode(delta), "never came");
  }
}

TEST_F(CompactFrames, ZoomingFromTheWholeArenaToOneShipLeavesNothingOut) {
  Spectator spectator{{.followed = 77}};
  int changes = 0;
  bool had_detail = false;
  for (float width = 9000; width > 20; width *= 0.93f) {
    drift();
    const Point centre = Point{4000, 3000} + Point{1, -1} * (width / 20);
    const Region view{centre - Point{0.5, 0.3} * width, centre + Point{0.5, 0.3} * width};
    spectator.lens.view = view;
    const Sight& sight = show(spectator);
    ASSERT_TRUE(is_true_to(sight, stream.scene()));
    ASSERT_TRUE(sight.standing(77));
    ASSERT_LE(sight.ships(), limits::kShipsInDetail + 1);
    const Region covered = sight.part->detail.value_or(Region());
    ASSERT_TRUE(!sight.part->detail || (lies_in(view.low, covered) && lies_in(view.high, covered)));
    changes += std::exchange(had_detail, sight.part->detail.has_value()) != had_detail ? 1 : 0;
  }
  EXPECT_EQ(changes, 1);
}

TEST_F(CompactFrames, DensityCountsEachShipWhereItIs) {
  Spectator spectator{{Region{{-99, -99}, {9999, 9999}}, 5}};
  drift();
  const Scene& scene = stream.scene();
  const Sight& sight = show(spectator);
  const Density& density = *sight.part->density;
  std::vector<std::uint32_t> counts(density.counts.size());
  for (int ship = 0; ship < scene.ships(); ++ship) {
    const auto cell = [&](float at, float size) {
      return static_cast<int>(std::clamp(at, 0.0f, size - 1) / density.cell_size);
    };
    const Point at = scene.position(ship);
    ++counts[cell(at.y, kSize.y) * density.columns + cell(at.x, kSize.x)];
  }
  EXPECT_EQ(density.counts, counts);
  const Sight whole{scene};
  EXPECT_EQ(sight.leaders(10), whole.leaders(10));
  EXPECT_EQ(sight.standing(5), whole.standing(5));
  EXPECT_EQ(sight.learning(), whole.learning());
}

TEST_F(CompactFrames, OnlyWatchedTilesAreEncodedAndEachOnce) {
  drift();
  EXPECT_EQ(encoder.ships_encoded(), 0);
  Spectator wide{{Region{{0, 0}, {1500, 1500}}}};
  Spectator narrow{{Region{{200, 200}, {900, 900}}}};
  const int ships = show(wide).ships();
  EXPECT_GT(show(narrow).ships(), 0);
  EXPECT_LT(ships, 600);
  EXPECT_EQ(encoder.ships_encoded(), ships);
}

TEST_F(CompactFrames, LearningShipsTakeAQuarterOfWhatASchemaDoes) {
  Lens lens;
  std::size_t bytes = 0;
  for (const Scene& scene : bench::seasoned_flight()) {
    push(scene);
    proto::ServerMessage message;
    *message.mutable_frame() = frame_for(lens);
    bytes += message.ByteSizeLong();
  }
  EXPECT_LE(static_cast<double>(bytes) / bench::kFlightScenes / bench::kFlightShips, 2.6);
}

}  // namespace
}  // namespace arena::test
