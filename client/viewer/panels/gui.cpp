#include "client/viewer/panels/gui.hpp"

#include <imgui.h>

#include "client/viewer/panels/fonts.hpp"
#include "client/viewer/panels/widgets.hpp"

#if __has_include(<imgui_impl_sdlrenderer2.h>)
#include <imgui_impl_sdlrenderer2.h>
#define RENDERER_BACK_END(function) ImGui_ImplSDLRenderer2_##function
#else
#include <imgui_impl_sdlrenderer.h>
#define RENDERER_BACK_END(function) ImGui_ImplSDLRenderer_##function
#endif

namespace arena::viewer {
namespace {

// The renderer became an argument during the 1.90 series.
template <class... Renderer>
void render_with(void (*render)(ImDrawData*, Renderer...),
                 [[maybe_unused]] SDL_Renderer* renderer) {
  render(ImGui::GetDrawData(), static_cast<Renderer>(renderer)...);
}

void set_style() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {0, 0};
  style.WindowMinSize = {1, 1};
  style.WindowBorderSize = 0;
}

}  // namespace

Gui::Gui(SDL_Renderer* renderer, float pixels_per_point) : renderer_(renderer) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplayFramebufferScale = {pixels_per_point, pixels_per_point};
  load_fonts(pixels_per_point);
  set_style();
  RENDERER_BACK_END(Init)(renderer);
}

Gui::~Gui() {
  RENDERER_BACK_END(Shutdown)();
  ImGui::DestroyContext();
}

void Gui::take(const SDL_Event& event) {
  if (event.type >= SDL_MOUSEMOTION && event.type <= SDL_MOUSEWHEEL) events_.push_back(event);
}

// ImGui's platform back end would read the mouse in the window's units, which aren't points.
void Gui::feed_mouse() {
  ImGuiIO& io = ImGui::GetIO();
  bool moved = false;
  for (; !events_.empty(); events_.pop_front()) {
    const SDL_Event event = events_.front();
    if (event.type == SDL_MOUSEMOTION) {
      io.MousePos = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
      moved = true;
    } else if (event.type == SDL_MOUSEWHEEL) {
      io.MouseWheel += event.wheel.preciseY;
    } else {
      // A button gets a frame to itself, so that quick clicks are neither lost nor misplaced.
      if (moved) return;
      const int button = event.button.button == SDL_BUTTON_LEFT    ? ImGuiMouseButton_Left
                         : event.button.button == SDL_BUTTON_RIGHT ? ImGuiMouseButton_Right
                                                                   : ImGuiMouseButton_Middle;
      io.MouseDown[button] = event.type == SDL_MOUSEBUTTONDOWN;
      events_.pop_front();
      return;
    }
  }
}

void Gui::begin_frame(Point window_size, float seconds) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = vec(window_size);
  io.DeltaTime = std::max(seconds, 1e-4F);
  feed_mouse();
  RENDERER_BACK_END(NewFrame)();
  ImGui::NewFrame();
}

void Gui::render() {
  ImGui::Render();
  render_with(RENDERER_BACK_END(RenderDrawData), renderer_);
}

}  // namespace arena::viewer
