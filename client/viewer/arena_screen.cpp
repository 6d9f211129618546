#include "client/viewer/arena_screen.hpp"

#include <fmt/core.h>

#include <utility>

#include "client/viewer/keys.hpp"
#include "client/viewer/model/view.hpp"
#include "client/viewer/panels/overlays.hpp"
#include "client/viewer/panels/ship_panel.hpp"
#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

// A ship's limbs may reach far beyond its size.
float reach_of_ships(const Stage& stage) {
  float reach = stage.ship_size / 2;
  for (const Stage::Body& body : stage.bodies) {
    for (const Stage::Part& part : body) {
      for (const Point corner : part.outline) reach = std::max(reach, length(corner));
    }
  }
  return reach;
}

}  // namespace

ArenaScreen::ArenaScreen(Window& window, Source& source, Notices& notices, const Layout& layout)
    : window_(window),
      source_(source),
      notices_(notices),
      camera_(bounds(source.feed()->stage).size(), layout.viewport),
      set_(std::make_unique<Set>(window, *source.feed())) {}

ArenaScreen::Set::Set(Window& window, const Feed& feed)
    : serial(feed.serial),
      arena(feed.stage.arena),
      ship_reach(reach_of_ships(feed.stage)),
      painter(window.renderer(), feed.stage, window.pixels_per_point()),
      portraits(window.renderer(), feed.stage, window.pixels_per_point()),
      minimap(window.renderer(), feed.stage) {}

void ArenaScreen::press(SDL_Keysym key) {
  press_key(key, source_, camera_);
}

void ArenaScreen::show(const Layout& layout, float seconds) {
  if (source_.feed()->serial != set_->serial) take_new_stage(layout);
  advance(seconds);
  aim_camera(layout, seconds);
  Sighting sighting(*source_.feed(), camera_);
  pointer_.update(source_, camera_, sighting, seconds);
  window_.clip(layout.viewport);
  set_->painter.draw(sighting, seconds);
  window_.clip(layout.window);
  show_labels(sighting, source_.session());
  show_flash_words(set_->painter.flashes(), sighting);
  show_caption_and_banner(layout.viewport, sighting.moment.scene);
  show_density_legend(sighting);
  show_sidebar(layout.sidebar, sighting, seconds);
  if (source_.feed()->followed && layout.ship_panel.width() > 0)
    show_ship_panel(layout.ship_panel, source_, set_->portraits);
}

void ArenaScreen::take_new_stage(const Layout& layout) {
  const Feed& feed = *source_.feed();
  const Point size = bounds(feed.stage).size();
  const bool same_place = feed.stage.arena == set_->arena && size == camera_.arena_size();
  if (!same_place) {
    camera_ = Camera(size, layout.viewport);
    pointer_ = {};
  }
  // The same ship under a new id is no reason to move a camera that the user has placed.
  tracked_ = same_place && tracked_ ? feed.followed : std::nullopt;
  set_ = std::make_unique<Set>(window_, feed);
}

void ArenaScreen::advance(float seconds) {
  const Feed& feed = *source_.feed();
  if (std::exchange(cuts_, feed.cuts) != feed.cuts) set_->painter.cut();
  source_.advance(seconds, [&](const Sight& before, const Sight& after) {
    set_->painter.step(feed.stage, before, after, camera_);
    for (const Scene::Arrival& arrival : after.arrivals) announce(arrival);
  });
}

void ArenaScreen::aim_camera(const Layout& layout, float seconds) {
  const Feed& feed = *source_.feed();
  const bool boarded = !std::exchange(flying_, feed.flown.has_value()) && flying_;
  // In points. Whoever flies needs to see ahead more than to see the ship.
  constexpr float kLongestReach = 140;
  constexpr float kFlownShipSize = 34;
  const float zoom = std::min(Camera::kUsualTrackingZoom, kLongestReach / set_->ship_reach);
  camera_.set_tracking_zoom(flying_ ? std::min(zoom, kFlownShipSize / feed.stage.ship_size) : zoom);
  if (boarded) camera_.fit();  // `track` never moves out
  // In a large arena, a ship comes a moment after it is followed.
  if (const Moment moment = feed.timeline.moment(); !feed.followed || moment.has(*feed.followed)) {
    if (boarded || (feed.followed && feed.followed != tracked_)) camera_.track();
    tracked_ = feed.followed;
    subject_ = tracked_ ? std::optional(moment.position(*tracked_)) : std::nullopt;
  }
  hold_keys(source_, camera_, seconds);
  camera_.advance(seconds, layout.viewport, subject_);
  if (Session* session = source_.session())
    session->look_at(wanted_view(feed.stage, camera_), seconds);
}

void ArenaScreen::announce(const Scene::Arrival& arrival) {
  const int ship = static_cast<int>(arrival.ship);
  const std::string name = source_.feed()->stage.ship_name(ship);
  notices_.post(arrival.rivals == 0 ? name + " reaches the target"
                                    : fmt::format("{} wins the race, ahead of {} rival{}!", name,
                                                  arrival.rivals, arrival.rivals == 1 ? "" : "s"),
                livery(ship).main);
}

void ArenaScreen::show_sidebar(Rect place, const Sighting& sighting, float seconds) {
  const Panel panel("sidebar", place);
  Rect room = place.grown(-12);
  room.low.y -= 6;
  set_->minimap.show(room, sighting, camera_);
  if (Session* session = source_.session()) arena_list_.show(room, *session);
  set_->scoreboard.show(room, source_, set_->portraits, seconds);
}

}  // namespace arena::viewer
