// A server's messages: decoded, and read through the viewer's model. Nothing is drawn, so this gets
// much further into the decoders than the viewer target can.

#include <cmath>

#include "client/viewer/model/pose.hpp"
#include "client/viewer/model/sighting.hpp"
#include "client/viewer/model/view.hpp"
#include "tests/fuzz/bad_server.hpp"

namespace arena::fuzz {
namespace {

void require_finite(Point point) {
  require(std::isfinite(point.x) && std::isfinite(point.y), "what is drawn has a finite place");
}

void check_sight(const Stage& stage, const Sight& sight) {
  require(sight.all_ships() == stage.ships(), "a sight is of its stage's ships");
  for (int row = 0; row < sight.ships(); ++row) {
    require(sight.id(row) < stage.ships() && sight.row(sight.id(row)) == row, "a ship has one row");
  }
  for (const ShipStanding& leader : sight.leaders(3)) stage.ship_name(leader.ship);
  for (const Scene::Arrival& arrival : sight.arrivals) {
    stage.ship_name(static_cast<int>(arrival.ship));
  }
  require(sight.learning() <= stage.ships(), "no more ships learn than there are");
  if (!sight.part) return;
  for (const Density* density : {sight.part->density.get(), &sight.part->survey->density}) {
    if (density == nullptr) continue;
    require(std::cmp_equal(density->counts.size(), density->columns * density->rows),
            "a density has all its cells");
    require_finite(density->region().high);
  }
}

void read_model(viewer::Session& session, std::uint8_t deed, float seconds) {
  if (session.feed() == nullptr) return;
  const viewer::Feed& feed = *session.feed();
  check_sight(feed.stage, feed.timeline.newest());
  if (deed % 4 == 0 && feed.stage.ships() > 0) session.follow(deed / 4 % feed.stage.ships());
  session.advance(seconds, [](const Sight&, const Sight&) {});

  const viewer::Camera camera(viewer::bounds(feed.stage).size(), {{}, {900, 600}});
  session.look_at(viewer::wanted_view(feed.stage, camera), seconds);
  const viewer::Sighting sighting(feed, camera);
  std::vector<viewer::Pose> poses;
  for (const viewer::Sighting::Ship& ship : sighting.ships) {
    viewer::pose_limbs(feed.stage, sighting.moment, ship.id, poses);
    for (const viewer::Pose& pose : poses) require_finite(camera.to_screen(pose.place({1, 1})));
  }
  for (const viewer::Moment::Prop& prop : sighting.moment.props(camera.visible())) {
    require(prop.shape < std::ssize(feed.stage.shapes), "a prop has one of the stage's shapes");
    require_finite(camera.to_screen(prop.position));
  }
  for (const viewer::Inspection::Ray& ray : sighting.rays) require_finite(ray.reach);
  if (feed.followed) sighting.moment.scene.standing(*feed.followed);
}

}  // namespace

Target frames_target() {
  return {"frames", Target::Form::protobuf, server_streams,
          [](std::string_view input) { return play_stream(input, read_model); }};
}

}  // namespace arena::fuzz
