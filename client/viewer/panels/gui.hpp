// Dear ImGui's life cycle, fonts and input. What differs between its versions is all in gui.cpp.
#pragma once

#include <SDL_events.h>
#include <SDL_render.h>

#include <deque>

#include "client/viewer/model/geometry.hpp"

namespace arena::viewer {

// Works in points; its fonts are rasterised for the screen's pixels.
class Gui {
 public:
  Gui(SDL_Renderer* renderer, float pixels_per_point);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  // Takes mouse events, in points, and ignores others.
  void take(const SDL_Event& event);
  void begin_frame(Point window_size, float seconds);
  void render();

 private:
  void feed_mouse();

  SDL_Renderer* renderer_;
  std::deque<SDL_Event> events_;
};

}  // namespace arena::viewer
