// What each key does. The help sheet is made from the same table.
#pragma once

#include <SDL_keyboard.h>

#include <span>
#include <string_view>
#include <vector>

#include "client/viewer/model/camera.hpp"
#include "client/viewer/model/session.hpp"

namespace arena::viewer {

struct Key {
  std::string_view name;
  std::string_view effect;
  bool for_host = false;
  std::vector<SDL_Keycode> codes;
  // A line without codes is only for the help sheet: its key is handled elsewhere.
  void (*act)(Session& session, Camera& camera, SDL_Keysym key) = nullptr;
};

std::span<const Key> keys();

void press_key(SDL_Keysym key, Session& session, Camera& camera);
// Pans for as long as arrow keys are down.
void hold_keys(Camera& camera, float seconds);

}  // namespace arena::viewer
