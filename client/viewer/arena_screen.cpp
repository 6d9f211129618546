#include "client/viewer/arena_screen.hpp"

#include <fmt/core.h>

#include "client/viewer/keys.hpp"
#include "client/viewer/panels/overlays.hpp"
#include "client/viewer/panels/ship_panel.hpp"
#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {

ArenaScreen::ArenaScreen(Window& window, Session& session, Notices& notices, const Layout& layout)
    : window_(window),
      session_(session),
      notices_(notices),
      serial_(session.feed()->serial),
      camera_(bounds(session.feed()->stage).size(), layout.viewport),
      painter_(window.renderer(), session.feed()->stage, window.pixels_per_point()),
      portraits_(window.renderer(), session.feed()->stage, window.pixels_per_point()),
      minimap_(window.renderer()) {}

void ArenaScreen::press(SDL_Keysym key) {
  press_key(key, session_, camera_);
}

void ArenaScreen::show(const Layout& layout, float seconds) {
  advance(layout, seconds);
  Sighting sighting(*session_.feed(), camera_);
  pointer_.update(session_, camera_, sighting, seconds);
  window_.clip(layout.viewport);
  painter_.draw(sighting, seconds);
  window_.clip(layout.window);
  show_labels(sighting, session_);
  show_sidebar(layout.sidebar, sighting, seconds);
  if (session_.feed()->followed && layout.ship_panel.width() > 0)
    show_ship_panel(layout.ship_panel, session_, portraits_);
}

void ArenaScreen::advance(const Layout& layout, float seconds) {
  Feed& feed = *session_.feed();
  feed.advance(seconds, [this](const Scene& before, const Scene& after) {
    painter_.step(before, after, camera_);
    for (const Scene::Arrival& arrival : after.arrivals) announce(arrival);
  });
  if (feed.followed && feed.followed != tracked_) camera_.track();
  tracked_ = feed.followed;
  hold_keys(camera_, seconds);
  camera_.advance(
      seconds, layout.viewport,
      tracked_ ? std::optional(feed.timeline.moment().position(*tracked_)) : std::nullopt);
}

void ArenaScreen::announce(const Scene::Arrival& arrival) {
  const int ship = static_cast<int>(arrival.ship);
  const std::string name = session_.feed()->stage.ship_name(ship);
  notices_.post(arrival.rivals == 0 ? name + " reaches the target"
                                    : fmt::format("{} wins the race, ahead of {} rival{}!", name,
                                                  arrival.rivals, arrival.rivals == 1 ? "" : "s"),
                livery(ship).main);
}

void ArenaScreen::show_sidebar(Rect place, const Sighting& sighting, float seconds) {
  const Panel panel("sidebar", place);
  Rect room = place.grown(-12);
  room.low.y -= 6;
  minimap_.show(room, sighting, camera_);
  arena_list_.show(room, session_);
  scoreboard_.show(room, session_, portraits_, seconds);
}

}  // namespace arena::viewer
