// Soft-edged marks in screen points, each made of as few triangles as will do.
#pragma once

#include <span>

#include "client/viewer/draw/texture.hpp"

namespace arena::viewer {

class Canvas {
 public:
  explicit Canvas(SDL_Renderer* renderer);

  void glow(Point centre, float radius, Rgba colour);
  void dot(Point centre, float radius, Rgba colour);
  void flame(Point base, Point tip, float width, Rgba colour);
  void line(Point from, Point to, float width, Rgba colour);
  // A line that grows from nothing at its first point to `width` and `colour` at its last.
  void streak(std::span<const Point> points, float width, Rgba colour);
  void arc(Point centre, float radius, float from_angle, float sweep, float width, Rgba colour);
  void ring(Point centre, float radius, float width, Rgba colour);
  // Shaded between its corners' colours. These two need `cover` or `glaze`.
  void wash(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
    brushes_.add_quad(a, b, c, d);
  }
  // A convex one, whose slanted edges are soft.
  void polygon(std::span<const Vertex> corners);

  // Each draws the marks made since the last: opaque, translucent, as paint, or as light, which
  // adds up.
  void cover() { brushes_.flush_plain(SDL_BLENDMODE_NONE); }
  void glaze() { brushes_.flush_plain(SDL_BLENDMODE_BLEND); }
  void paint() { brushes_.flush(SDL_BLENDMODE_BLEND); }
  void shine() { brushes_.flush(SDL_BLENDMODE_ADD); }

 private:
  // A cut across a line.
  struct Rib {
    Point centre;
    Point normal;
    float width;
    Rgba colour;
  };

  void join(const Rib& from, const Rib& to);

  Texture brushes_;
};

}  // namespace arena::viewer
