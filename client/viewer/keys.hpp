// What each key does. The help sheet is made from the same table.
#pragma once

#include <SDL_keyboard.h>

#include <span>
#include <string_view>
#include <vector>

#include "client/viewer/model/camera.hpp"
#include "client/viewer/model/source.hpp"

namespace arena::viewer {

struct Key {
  // Where it works. The host's keys work for anyone on a server, who is then told why not.
  enum class Scope { anywhere, server, host, replay };

  std::string_view name;
  std::string_view effect;
  Scope scope = Scope::anywhere;
  std::vector<SDL_Keycode> codes;
  // A line without codes is only for the help sheet: its key is handled elsewhere.
  void (*act)(Source& source, Camera& camera, SDL_Keysym key) = nullptr;
};

std::span<const Key> keys();

void press_key(SDL_Keysym key, Source& source, Camera& camera);
// Pans for as long as arrow keys are down, unless they steer or seek.
void hold_keys(Source& source, Camera& camera, float seconds);

}  // namespace arena::viewer
