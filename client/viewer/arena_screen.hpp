// All that is shown of a feed: the arena, the panels beside it, and the input that they take.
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
  // The source must have a feed.
  ArenaScreen(Window& window, Source& source, Notices& notices, const Layout& layout);

  void press(SDL_Keysym key);
  // Draws the arena and its panels. Labels go into the current panel.
  void show(const Layout& layout, float seconds);

 private:
  // What is made anew for each stage.
  struct Set {
    Set(Window& window, const Feed& feed);

    std::uint64_t serial;
    std::string arena;
    float ship_reach;
    ArenaPainter painter;
    Sprites portraits;  // apart from the arena's, which are painted over as the zoom changes
    Scoreboard scoreboard;
    Minimap minimap;
  };

  void take_new_stage(const Layout& layout);
  void advance(float seconds);
  void aim_camera(const Layout& layout, float seconds);
  void announce(const Scene::Arrival& arrival);
  void show_sidebar(Rect place, const Sighting& sighting, float seconds);

  Window& window_;
  Source& source_;
  Notices& notices_;
  Camera camera_;
  std::optional<int> tracked_;
  std::optional<Point> subject_;  // where that was last seen
  bool flying_ = false;
  int cuts_ = 0;
  Pointer pointer_;
  ArenaList arena_list_;
  std::unique_ptr<Set> set_;
};

}  // namespace arena::viewer
