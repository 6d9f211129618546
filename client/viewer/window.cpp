#include "client/viewer/window.hpp"

#include <SDL.h>
#include <SDL_image.h>

#include "client/viewer/model/colour.hpp"
#include "client/viewer/model/layout.hpp"
#include "common/core/error.hpp"

namespace arena::viewer {
namespace {

constexpr Point kUsualSize{1600, 900};

int whole(float value) {
  return static_cast<int>(std::lround(value));
}

Point as_point(int x, int y) {
  return {static_cast<float>(x), static_cast<float>(y)};
}

Point desktop_size() {
  SDL_Rect usable{};
  return SDL_GetDisplayUsableBounds(0, &usable) == 0 ? as_point(usable.w, usable.h) : kUsualSize;
}

// Wayland scales a window's units by itself. On X11 they are pixels, and the density tells.
float desktop_scale() {
  float dots_per_inch = 0;
  if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11" ||
      SDL_GetDisplayDPI(0, nullptr, &dots_per_inch, nullptr) != 0)
    return 1;
  const float fitting = Rect::at({}, desktop_size()).scale_to_fit(kUsualSize);
  return std::max(std::floor(std::min(dots_per_inch / 96 + 0.1F, fitting) * 2) / 2, 1.F);
}

}  // namespace

Window::Video::Video(bool needs_display) {
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");  // ImGui's text and lines rely on it
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw Error("can't open a display: {}", SDL_GetError());
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  if (needs_display && (driver == "offscreen" || driver == "dummy")) {
    throw Error(
        "there is no display; set DISPLAY or WAYLAND_DISPLAY, or use --screenshot or `arena "
        "watch`");
  }
}

Window::Video::~Video() {
  SDL_Quit();
}

Window::Window(const WindowOptions& options) : video_(options.needs_display) {
  const float units_per_point = options.scale.value_or(desktop_scale());
  Point size = options.size.value_or(kUsualSize) * units_per_point;
  if (!options.size && options.needs_display)
    size = Rect::at({}, desktop_size() * 0.92F).nearest(size);
  window_.reset(SDL_CreateWindow("Thrust Arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 whole(size.x), whole(size.y),
                                 SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (window_) renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC));
  if (!renderer_) throw Error("can't open a window: {}", SDL_GetError());
  const Point smallest = kSmallestWindow * units_per_point;
  SDL_SetWindowMinimumSize(window_.get(), whole(smallest.x), whole(smallest.y));
  SDL_StopTextInput();  // or an input method may swallow keys
  pixels_per_point_ = options.scale.value_or(units_per_point * pixels_per_unit());
}

Point Window::size() const {
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(renderer(), &width, &height);
  // A tiling window manager may ignore the smallest size; the layout is then cut off.
  const Point points = as_point(width, height) / pixels_per_point_;
  return {std::max(std::ceil(points.x), kSmallestWindow.x),
          std::max(std::ceil(points.y), kSmallestWindow.y)};
}

float Window::pixels_per_unit() const {
  int pixels = 1;
  int units = 1;
  SDL_GetRendererOutputSize(renderer(), &pixels, nullptr);
  SDL_GetWindowSize(window_.get(), &units, nullptr);
  return static_cast<float>(pixels) / static_cast<float>(units);
}

int Window::refresh_rate() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  return std::max(mode.refresh_rate, 60);
}

bool Window::minimised() const {
  return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_MINIMIZED) != 0;
}

std::optional<SDL_Event> Window::next_event() {
  SDL_Event event;
  if (SDL_PollEvent(&event) == 0) return std::nullopt;
  if (event.type == SDL_MOUSEMOTION) {
    const Point position =
        as_point(event.motion.x, event.motion.y) * (pixels_per_unit() / pixels_per_point_);
    event.motion.x = whole(position.x);
    event.motion.y = whole(position.y);
  }
  return event;
}

void Window::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::toggle_full_screen() {
  const bool full = (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(window_.get(), full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void Window::clear(Rgba colour) {
  SDL_RenderSetScale(renderer(), pixels_per_point_, pixels_per_point_);
  SDL_SetRenderDrawColor(renderer(), channel(colour, 0), channel(colour, 1), channel(colour, 2),
                         channel(colour, 3));
  SDL_RenderClear(renderer());
}

void Window::clip(Rect place) {
  const SDL_Rect rect{whole(place.low.x), whole(place.low.y), whole(place.width()),
                      whole(place.height())};
  SDL_RenderSetClipRect(renderer(), &rect);
}

std::string Window::png() const {
  SDL_Rect all{};
  SDL_GetRendererOutputSize(renderer(), &all.w, &all.h);
  const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> surface(
      SDL_CreateRGBSurfaceWithFormat(0, all.w, all.h, 24, SDL_PIXELFORMAT_RGB24), SDL_FreeSurface);
  std::string bytes(static_cast<std::size_t>(all.w) * all.h * 5, '\0');  // more than any PNG of it
  const std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)> stream(
      SDL_RWFromMem(bytes.data(), static_cast<int>(bytes.size())), SDL_RWclose);
  if (!surface || !stream ||
      SDL_RenderReadPixels(renderer(), &all, SDL_PIXELFORMAT_RGB24, surface->pixels,
                           surface->pitch) != 0 ||
      IMG_SavePNG_RW(surface.get(), stream.get(), 0) != 0) {
    throw Error("can't take a screenshot: {}", SDL_GetError());
  }
  bytes.resize(SDL_RWtell(stream.get()));
  return bytes;
}

void Window::present() {
  SDL_RenderPresent(renderer());
}

}  // namespace arena::viewer
