// Ships as ready-painted pictures, so that each costs one quad however detailed its body. A look
// is painted when it is first needed, at about the size at which it is shown.
#pragma once

#include <map>
#include <tuple>

#include "client/viewer/draw/texture.hpp"

namespace arena::viewer {

class ShipSprites {
 public:
  struct Sprite {
    Rect place;   // on screen
    Rect source;  // in the sheet
  };

  ShipSprites(SDL_Renderer* renderer, Stage stage, float pixels_per_point);

  // For a ship `size` points across. It may flush the sheet to make room.
  Sprite sprite(int ship, Point centre, float size);
  Texture& sheet() { return sheet_; }

 private:
  struct Cell {
    Rect window;  // in the body's coordinates
    Rect source;
  };

  Cell paint(int ship, int size_class);

  Stage stage_;
  float pixels_per_point_;
  Texture sheet_;
  std::map<std::tuple<std::size_t, int, int>, Cell> cells_;  // by body, livery and size class
  int free_x_ = 0;                                           // cells fill shelves from the top left
  int shelf_top_ = 0;
  int shelf_bottom_ = 0;
};

}  // namespace arena::viewer
