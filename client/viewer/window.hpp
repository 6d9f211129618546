// The SDL window and its renderer. Everything else works in points, whatever the screen's density.
#pragma once

#include <SDL_events.h>
#include <SDL_render.h>

#include <memory>
#include <optional>
#include <string>

#include "client/viewer/model/geometry.hpp"

namespace arena::viewer {

struct WindowOptions {
  std::optional<Point> size;   // in points
  std::optional<float> scale;  // pixels to a point; by default as the desktop asks
  bool needs_display = true;
};

class Window {
 public:
  explicit Window(const WindowOptions& options);

  SDL_Renderer* renderer() const { return renderer_.get(); }
  float pixels_per_point() const { return pixels_per_point_; }
  Point size() const;
  int refresh_rate() const;
  bool minimised() const;

  // Mouse motion comes in points.
  std::optional<SDL_Event> next_event();
  void set_title(const std::string& title);
  void toggle_full_screen();

  void clear(Rgba colour);
  void clip(Rect place);
  // Of what has been drawn and not yet presented.
  std::string png() const;
  void present();

 private:
  struct Video {
    explicit Video(bool needs_display);
    ~Video();
  };

  float pixels_per_unit() const;

  Video video_;
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr,
                                                                          SDL_DestroyRenderer};
  float pixels_per_point_ = 1;
};

}  // namespace arena::viewer
