#include "client/viewer/dashboard.hpp"

#include <utility>

#include "client/viewer/panels/help.hpp"
#include "client/viewer/panels/overlays.hpp"
#include "client/viewer/panels/title_bar.hpp"
#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {

void Dashboard::take(const SDL_Event& event) {
  gui_.take(event);
  if (event.type == SDL_QUIT) quit_ = true;
  if (event.type == SDL_KEYDOWN && event.key.repeat == 0) press(event.key.keysym);
  if (event.type == SDL_KEYUP && flying())
    session_->helm().release(SDL_GetKeyName(event.key.keysym.sym));
}

void Dashboard::press(SDL_Keysym key) {
  if (key.sym == SDLK_ESCAPE) return escape();
  if (flying() && session_->helm().press(source_.feed()->stage, SDL_GetKeyName(key.sym))) return;
  if (key.sym == SDLK_h || key.sym == SDLK_F1) {
    toggle(sheet_, Sheet::help);
  } else if (key.sym == SDLK_l && session_ != nullptr) {
    toggle(sheet_, Sheet::standings);
  } else if (key.sym == SDLK_F11) {
    window_.toggle_full_screen();
  } else if (screen_) {
    screen_->press(key);
  }
}

void Dashboard::escape() {
  if (std::exchange(sheet_, Sheet::none) != Sheet::none) return;
  if (flying()) return session_->board(false);
  quit_ = seconds_since_flying_ >= kLandingSeconds;
}

void Dashboard::draw(float seconds) {
  seconds_since_flying_ = flying() ? 0 : seconds_since_flying_ + seconds;
  notices_.advance(seconds);
  const Feed* feed = source_.feed();
  const Layout layout(window_.size(), feed != nullptr && feed->followed);
  if (feed != nullptr && !screen_) screen_.emplace(window_, source_, notices_, layout);

  window_.clear(colour::kPanel);
  gui_.begin_frame(layout.window.size(), seconds);
  {
    const Rect place = screen_ ? layout.viewport : layout.window;
    const Panel overlay("overlay", place, Panel::Kind::overlay);
    if (screen_) screen_->show(layout, seconds);
    if (session_ != nullptr) show_connection_trouble(place, *session_);
    show_notices(place, notices_);
  }
  if (sheet_ == Sheet::help) show_help(layout.window, source_, sheet_);
  if (sheet_ == Sheet::standings) standings_.show(layout.between_bars, *session_, sheet_, seconds);
  show_title_bar(layout.title_bar, source_, sheet_);
  control_bar_.show(layout.control_bar, source_, sheet_);
  gui_.render();
}

}  // namespace arena::viewer
