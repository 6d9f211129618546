// Ships and props as ready-painted pictures, so that each rigid piece costs one quad however
// detailed it is. A look is painted when it is first needed, at about the size at which it is
// shown.
#pragma once

#include <map>
#include <tuple>

#include "client/viewer/draw/texture.hpp"
#include "client/viewer/model/camera.hpp"
#include "client/viewer/model/pose.hpp"

namespace arena::viewer {

class Sprites {
 public:
  struct Sprite {
    Rect place;
    Rect source;  // in the sheet
  };

  Sprites(SDL_Renderer* renderer, const Stage& stage, float pixels_per_point);

  // Each of these three may flush the sheet to make room. `poses` are as from `pose_limbs`.
  void add_ship(int ship, std::span<const Pose> poses, const Camera& camera, Rgba tint);
  void add_prop(const Moment::Prop& prop, const Camera& camera);
  // The whole ship with its limbs unturned, as large as suits `place`.
  Sprite portrait(int ship, Rect place);

  Texture& sheet() { return sheet_; }

 private:
  // Parts that move as one.
  struct Piece {
    Stage::Body parts;
    Rect bounds;
  };
  struct Build {
    Piece whole;
    std::vector<Piece> pieces;  // back to front
  };

  // Placed in the piece's own coordinates, for showing at `zoom`.
  Sprite sprite(const Piece& piece, const Livery& livery, float zoom);
  Sprite paint(const Piece& piece, const Livery& livery, float scale);

  std::vector<Build> builds_;  // by body
  std::vector<Piece> shapes_;
  float pixels_per_point_;
  Texture sheet_;
  std::map<std::tuple<const Piece*, const Livery*, int>, Sprite> cells_;  // the last: size class
  int free_x_ = 0;  // cells fill shelves from the top left
  int shelf_top_ = 0;
  int shelf_bottom_ = 0;
};

}  // namespace arena::viewer
