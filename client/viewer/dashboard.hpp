// All that is in the window for one source: the arena, the bars and sheets round it, and the input
// that they take.
#pragma once

#include "client/viewer/arena_screen.hpp"
#include "client/viewer/panels/control_bar.hpp"
#include "client/viewer/panels/gui.hpp"
#include "client/viewer/panels/standings_sheet.hpp"

namespace arena::viewer {

class Dashboard {
 public:
  Dashboard(Window& window, Gui& gui, Source& source, Notices& notices)
      : window_(window), gui_(gui), source_(source), notices_(notices) {}

  void take(const SDL_Event& event);
  // `seconds` have passed since the last drawing.
  void draw(float seconds);

  bool quit() const { return quit_; }

 private:
  // For this long after a flight, Esc is taken to be meant for the flight, and doesn't quit.
  static constexpr float kLandingSeconds = 1.5F;

  bool flying() const { return session_ != nullptr && session_->flying(); }
  void press(SDL_Keysym key);
  void escape();

  Window& window_;
  Gui& gui_;
  Source& source_;
  Notices& notices_;
  Session* session_ = source_.session();  // null for a recording
  std::optional<ArenaScreen> screen_;
  ControlBar control_bar_;
  StandingsSheet standings_;
  Sheet sheet_ = Sheet::none;
  float seconds_since_flying_ = kLandingSeconds;
  bool quit_ = false;
};

}  // namespace arena::viewer
