#include "client/viewer/keys.hpp"

#include "client/viewer/model/commands.hpp"
#include "client/viewer/model/ranking.hpp"

namespace arena::viewer {
namespace {

bool shifted(SDL_Keysym key) {
  return (key.mod & KMOD_SHIFT) != 0;
}

template <void (*kCommand)(Session&)>
void send(Session& session, Camera& /*camera*/, SDL_Keysym /*key*/) {
  kCommand(session);
}

void reset(Session& session, Camera& /*camera*/, SDL_Keysym key) {
  shifted(key) ? reset_ships_and_nets(session) : reset_ships(session);
}

void follow_next(Session& session, Camera& /*camera*/, SDL_Keysym key) {
  const Feed& feed = *session.feed();
  const Scene& scene = feed.timeline.newest();
  if (scene.ships() == 0) return;
  const int step = shifted(key) ? scene.ships() - 1 : 1;
  session.follow(feed.followed ? (*feed.followed + step) % scene.ships()
                               : leaders(scene.columns[Scene::kScore], 1).front());
}

void let_go(Session& session, Camera& /*camera*/, SDL_Keysym /*key*/) {
  session.follow(std::nullopt);
}

void refit(Session& session, Camera& camera, SDL_Keysym /*key*/) {
  camera.fitted() && session.feed()->followed ? camera.track() : camera.fit();
}

void zoom(Session& /*session*/, Camera& camera, SDL_Keysym key) {
  camera.zoom_by(key.sym == SDLK_PAGEUP ? 1.5F : 1 / 1.5F, camera.viewport().centre());
}

}  // namespace

std::span<const Key> keys() {
  static const std::vector<Key> kKeys{
      {"Tab", "Follow the leader, then the next ship", false, {SDLK_TAB}, follow_next},
      {"Backspace", "Stop following", false, {SDLK_BACKSPACE}, let_go},
      {"F", "Whole arena, or back to the ship", false, {SDLK_f}, refit},
      {"Arrows", "Pan"},
      {"PgUp, PgDn", "Zoom", false, {SDLK_PAGEUP, SDLK_PAGEDOWN}, zoom},
      {"F11", "Full screen"},
      {"H", "This help"},
      {"Esc", "Quit"},
      {"Space",
       "Learning, for the followed ship or all",
       true,
       {SDLK_SPACE},
       send<toggle_learning>},
      {"G", "Gravity", true, {SDLK_g}, send<toggle_gravity>},
      {"R", "Reset the ships", true, {SDLK_r}, reset},
      {"Shift+R", "Their nets too: watch them learn anew", true},
      {"P", "Pause", true, {SDLK_p}, send<toggle_pause>},
      {"+", "Twice as fast", true, {SDLK_PLUS, SDLK_EQUALS, SDLK_KP_PLUS}, send<speed_up>},
      {"–", "Half as fast", true, {SDLK_MINUS, SDLK_KP_MINUS}, send<slow_down>},
  };
  return kKeys;
}

void press_key(SDL_Keysym key, Session& session, Camera& camera) {
  if ((key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0) return;  // meant for the desktop
  for (const Key& each : keys()) {
    if (std::ranges::count(each.codes, key.sym) > 0) each.act(session, camera, key);
  }
}

void hold_keys(Camera& camera, float seconds) {
  constexpr float kPointsPerSecond = 900;
  const Uint8* down = SDL_GetKeyboardState(nullptr);
  const Point way{static_cast<float>(down[SDL_SCANCODE_LEFT] - down[SDL_SCANCODE_RIGHT]),
                  static_cast<float>(down[SDL_SCANCODE_UP] - down[SDL_SCANCODE_DOWN])};
  if (way != Point{}) camera.pan(way * (kPointsPerSecond * seconds));
}

}  // namespace arena::viewer
