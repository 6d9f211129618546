#include "client/python/native/screen.hpp"

#include <SDL.h>

#include <cassert>

namespace arena::python {

Screen::Video::Video() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");  // Ctrl-C is Python's
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
    throw Error("can't open a display: {}", SDL_GetError());
  }
}

Screen::Video::~Video() {
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

Screen::Screen(bool windowed) {
  if (windowed) {
    video_.emplace();
    window_.reset(SDL_CreateWindow("Thrust Arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   kWidth, kHeight, 0));
    if (window_) {
      renderer_.reset(SDL_CreateRenderer(window_.get(), -1, visible() ? 0 : SDL_RENDERER_SOFTWARE));
    }
  } else {
    surface_.reset(SDL_CreateRGBSurfaceWithFormat(0, kWidth, kHeight, 32, SDL_PIXELFORMAT_RGB888));
    if (surface_) renderer_.reset(SDL_CreateSoftwareRenderer(surface_.get()));
  }
  if (!renderer_) throw Error("can't render: {}", SDL_GetError());
}

bool Screen::visible() const {
  if (!window_ || (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_HIDDEN) != 0) return false;
  const std::string_view driver = SDL_GetCurrentVideoDriver();
  return driver != "offscreen" && driver != "dummy";
}

// All windows share one queue of events, so a request to close may be for another screen's.
bool Screen::closed_by_user() const {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE) {
      SDL_HideWindow(SDL_GetWindowFromID(event.window.windowID));
    }
  }
  return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_HIDDEN) != 0;
}

void Screen::draw(Shot shot) {
  if (window_ && closed_by_user()) return;
  const Sight scene{std::move(shot.scene)};
  if (!painter_ || shot.take != take_) {
    painter_.emplace(renderer_.get(), shot.stage, 1);
    take_ = shot.take;
    noted_ = scene;
    drawn_tick_ = scene.tick;
  }
  const viewer::Feed feed{
      .stage = std::move(shot.stage), .timeline = viewer::Timeline(scene), .followed = shot.ship};
  const viewer::Camera camera({feed.stage.width, feed.stage.height}, {{}, {kWidth, kHeight}});
  const int rate = feed.stage.ticks_per_second;
  // Trails are made for the pace of a server's scenes, but no flash may be missed.
  if ((scene.tick - noted_.tick) * kScenesPerSecond >= rate || !scene.flashes.empty()) {
    painter_->step(feed.stage, noted_, scene, camera);
    noted_ = scene;
  }
  const auto ticks = static_cast<float>(scene.tick - std::exchange(drawn_tick_, scene.tick));
  painter_->draw(viewer::Sighting(feed, camera), ticks / static_cast<float>(rate));
  SDL_RenderPresent(renderer_.get());
}

void Screen::read(std::span<std::uint8_t> pixels) const {
  assert(pixels.size() == std::size_t{kWidth} * kHeight * kColours);
  if (SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGB24, pixels.data(),
                           kWidth * kColours) != 0) {
    throw Error("can't read the picture: {}", SDL_GetError());
  }
}

}  // namespace arena::python
