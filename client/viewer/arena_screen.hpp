// All that is shown of one stage: the arena, the panels beside it, and the input that they take.
#pragma once

#include <SDL_keyboard.h>

#include "client/viewer/draw/arena_painter.hpp"
#include "client/viewer/model/layout.hpp"
#include "client/viewer/panels/arena_list.hpp"
#include "client/viewer/panels/minimap.hpp"
#include "client/viewer/panels/scoreboard.hpp"
#include "client/viewer/pointer.hpp"
#include "client/viewer/window.hpp"

namespace arena::viewer {

class ArenaScreen {
 public:
  // For the session's present feed.
  ArenaScreen(Window& window, Session& session, Notices& notices, const Layout& layout);

  bool outdated() const { return session_.feed()->serial != serial_; }
  void press(SDL_Keysym key);
  // Draws the arena and its panels. Labels go into the current panel.
  void show(const Layout& layout, float seconds);

 private:
  void advance(const Layout& layout, float seconds);
  void announce(const Scene::Arrival& arrival);
  void show_sidebar(Rect place, const Sighting& sighting, float seconds);

  Window& window_;
  Session& session_;
  Notices& notices_;
  std::uint64_t serial_;
  Camera camera_;
  std::optional<int> tracked_;
  Pointer pointer_;
  ArenaPainter painter_;
  ShipSprites portraits_;  // apart from the arena's, which are painted over as the zoom changes
  ArenaList arena_list_;
  Scoreboard scoreboard_;
  Minimap minimap_;
};

}  // namespace arena::viewer
