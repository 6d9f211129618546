// A server's messages: shown by the whole viewer, panels and all, in a window with no display.

#include <cstdlib>

#include "client/viewer/dashboard.hpp"
#include "tests/fuzz/bad_server.hpp"

namespace arena::fuzz {
namespace {

// Nothing that saves a file.
constexpr std::array kFuzzedKeys{SDLK_TAB, SDLK_PAGEUP, SDLK_l,        SDLK_SPACE,
                                 SDLK_f,   SDLK_b,      SDLK_PAGEDOWN, SDLK_PLUS,
                                 SDLK_h,   SDLK_UP,     SDLK_ESCAPE,   SDLK_BACKSPACE};

// A key, or a move of the pointer to one of a grid of places.
SDL_Event event_for(std::uint8_t deed) {
  if (deed >= 128) {
    return {.motion = {.type = SDL_MOUSEMOTION, .x = deed % 16 * 56, .y = deed / 16 % 8 * 75}};
  }
  return {.key = {.type = SDL_KEYDOWN, .keysym = {.sym = kFuzzedKeys[deed % kFuzzedKeys.size()]}}};
}

bool run_viewer(std::string_view input) {
  // Few pixels, since filling them is SDL's work and not ours.
  static viewer::Window window = [] {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_RENDER_DRIVER", "software", 1);
    return viewer::Window(
        {.size = viewer::kSmallestWindow, .scale = 0.125F, .needs_display = false});
  }();
  static viewer::Gui gui(window.renderer(), window.pixels_per_point());
  std::optional<viewer::Dashboard> dashboard;
  return play_stream(input, [&](viewer::Session& session, std::uint8_t deed, float seconds) {
    if (!dashboard) dashboard.emplace(window, gui, session, session.notices());
    dashboard->take(event_for(deed));
    dashboard->draw(seconds);
    window.present();
  });
}

}  // namespace

Target viewer_target() {
  return {"viewer", Target::Form::protobuf, server_streams, run_viewer, Target::kSlow};
}

}  // namespace arena::fuzz
