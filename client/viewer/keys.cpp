#include "client/viewer/keys.hpp"

#include "client/viewer/model/commands.hpp"
#include "client/viewer/model/replay.hpp"

namespace arena::viewer {
namespace {

bool shifted(SDL_Keysym key) {
  return (key.mod & KMOD_SHIFT) != 0;
}

template <void (*kCommand)(Session&)>
void send(Source& source, Camera& /*camera*/, SDL_Keysym /*key*/) {
  kCommand(*source.session());
}

void reset(Source& source, Camera& /*camera*/, SDL_Keysym key) {
  Session& session = *source.session();
  shifted(key) ? reset_ships_and_nets(session) : reset_ships(session);
}

void follow_next(Source& source, Camera& /*camera*/, SDL_Keysym key) {
  const Feed& feed = *source.feed();
  const int ships = feed.stage.ships();
  const std::vector<ShipStanding> best = feed.timeline.newest().leaders(1);
  if (best.empty()) return;
  const int stride = shifted(key) ? ships - 1 : 1;
  source.follow(feed.followed ? (*feed.followed + stride) % ships : best.front().ship);
}

void let_go(Source& source, Camera& /*camera*/, SDL_Keysym /*key*/) {
  source.follow(std::nullopt);
}

void refit(Source& source, Camera& camera, SDL_Keysym /*key*/) {
  camera.fitted() && source.feed()->followed ? camera.track() : camera.fit();
}

void zoom(Source& /*source*/, Camera& camera, SDL_Keysym key) {
  camera.zoom_by(key.sym == SDLK_PAGEUP ? 1.5F : 1 / 1.5F, camera.viewport().centre());
}

void play_or_pause(Source& source, Camera& /*camera*/, SDL_Keysym /*key*/) {
  source.replay()->toggle_pause();
}

void skip(Source& source, Camera& /*camera*/, SDL_Keysym key) {
  constexpr double kSkipSeconds = 5;
  Replay& replay = *source.replay();
  replay.seek(replay.seconds() + (key.sym == SDLK_LEFT ? -kSkipSeconds : kSkipSeconds));
}

void step(Source& source, Camera& /*camera*/, SDL_Keysym key) {
  source.replay()->step(key.sym == SDLK_COMMA ? -1 : 1);
}

void go_to_an_end(Source& source, Camera& /*camera*/, SDL_Keysym key) {
  source.replay()->seek(key.sym == SDLK_HOME ? 0 : source.replay()->length_seconds());
}

template <int kDoublings>
void change_pace(Source& source, Camera& /*camera*/, SDL_Keysym /*key*/) {
  source.replay()->scale_speed(std::exp2(kDoublings));
}

}  // namespace

std::span<const Key> keys() {
  using enum Key::Scope;
  static const std::vector<SDL_Keycode> kPlus{SDLK_PLUS, SDLK_EQUALS, SDLK_KP_PLUS};
  static const std::vector<SDL_Keycode> kMinus{SDLK_MINUS, SDLK_KP_MINUS};
  static const std::vector<Key> kKeys{
      {"Tab", "Follow the leader, then the next ship", anywhere, {SDLK_TAB}, follow_next},
      {"Backspace", "Stop following", anywhere, {SDLK_BACKSPACE}, let_go},
      {"F", "Whole arena, or back to the ship", anywhere, {SDLK_f}, refit},
      {"PgUp, PgDn", "Zoom", anywhere, {SDLK_PAGEUP, SDLK_PAGEDOWN}, zoom},
      {"F11", "Full screen"},
      {"H", "This help"},
      {"Esc", "Close, leave the controls, or quit"},
      {"B", "Take the controls of a ship (needs a login)", server, {SDLK_b}, send<toggle_flying>},
      {"S", "Save the followed pilot, or the champion", server, {SDLK_s}, send<save_pilot>},
      {"L", "Standings", server},
      {"Arrows", "Pan", server},
      {"Space",
       "Learning, for the followed ship or all",
       host,
       {SDLK_SPACE},
       send<toggle_learning>},
      {"G", "Gravity", host, {SDLK_g}, send<toggle_gravity>},
      {"R", "Reset the ships", host, {SDLK_r}, reset},
      {"Shift+R", "Their nets too: watch them learn anew", host},
      {"P", "Pause", host, {SDLK_p}, send<toggle_pause>},
      {"+", "Twice as fast", host, kPlus, send<speed_up>},
      {"–", "Half as fast", host, kMinus, send<slow_down>},
      {"Space", "Pause or play", replay, {SDLK_SPACE, SDLK_p}, play_or_pause},
      {"Left, Right", "Five seconds back or on", replay, {SDLK_LEFT, SDLK_RIGHT}, skip},
      {"Comma, Period", "One frame back or on", replay, {SDLK_COMMA, SDLK_PERIOD}, step},
      {"Home, End", "The start, the end", replay, {SDLK_HOME, SDLK_END}, go_to_an_end},
      {"+", "Twice as fast", replay, kPlus, change_pace<1>},
      {"–", "Half as fast", replay, kMinus, change_pace<-1>},
  };
  return kKeys;
}

void press_key(SDL_Keysym key, Source& source, Camera& camera) {
  if ((key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) != 0) return;  // meant for the desktop
  for (const Key& each : keys()) {
    const bool applies = each.scope == Key::Scope::anywhere ||
                         (each.scope == Key::Scope::replay) == (source.replay() != nullptr);
    if (applies && std::ranges::count(each.codes, key.sym) > 0) each.act(source, camera, key);
  }
}

void hold_keys(Source& source, Camera& camera, float seconds) {
  if (source.session() == nullptr || source.session()->flying()) return;
  constexpr float kPointsPerSecond = 900;
  const Uint8* down = SDL_GetKeyboardState(nullptr);
  const Point way{static_cast<float>(down[SDL_SCANCODE_LEFT] - down[SDL_SCANCODE_RIGHT]),
                  static_cast<float>(down[SDL_SCANCODE_UP] - down[SDL_SCANCODE_DOWN])};
  if (way != Point{}) camera.pan(way * (kPointsPerSecond * seconds));
}

}  // namespace arena::viewer
