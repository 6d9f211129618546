// Draws shots of a world as the viewer would, into memory or into a window.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "client/python/native/worlds.hpp"
#include "client/viewer/draw/arena_painter.hpp"

namespace arena::python {

class Screen {
 public:
  static constexpr int kWidth = 800;
  static constexpr int kHeight = 544;
  static constexpr int kColours = 3;

  explicit Screen(bool windowed);

  // Whether there is a window that anyone can see: without a display, SDL makes one all the same.
  bool visible() const;
  // Does nothing once the user has closed the window.
  void draw(Shot shot);
  // The last drawing, as rows of red, green and blue bytes.
  void read(std::span<std::uint8_t> pixels) const;

 private:
  template <class Thing>
  using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

  struct Video {
    Video();
    ~Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
  };

  bool closed_by_user() const;

  std::optional<Video> video_;
  Owned<SDL_Window> window_{nullptr, SDL_DestroyWindow};
  Owned<SDL_Surface> surface_{nullptr, SDL_FreeSurface};
  Owned<SDL_Renderer> renderer_{nullptr, SDL_DestroyRenderer};
  std::optional<viewer::ArenaPainter> painter_;
  decltype(Shot::take) take_;
  Sight noted_;  // the last that the painter took note of
  Tick drawn_tick_ = 0;
};

}  // namespace arena::python
