// An image in memory, and one that the renderer holds and draws triangles with.
#pragma once

#include <SDL_render.h>

#include <memory>
#include <vector>

#include "client/viewer/model/colour.hpp"
#include "client/viewer/model/geometry.hpp"

namespace arena::viewer {

struct Image {
  Image(int width, int height)
      : width(width), height(height), pixels(static_cast<std::size_t>(width) * height) {}
  Rgba& at(int x, int y) { return pixels[y * width + x]; }

  int width;
  int height;
  std::vector<Rgba> pixels;
};

struct Vertex {
  Point position;
  Point source;  // in the texture, from 0 to 1
  Rgba colour = colour::kWhite;
};

// Triangles are gathered and drawn in one call: without a GPU, calls cost more than pixels.
class Texture {
 public:
  static constexpr Rect kWhole{{0, 0}, {1, 1}};

  Texture(SDL_Renderer* renderer, int width, int height);

  void write(const Image& image, int x = 0, int y = 0);

  void add_triangle(const Vertex& a, const Vertex& b, const Vertex& c);
  // Between the edges a-b and c-d.
  void add_quad(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d);
  void add_rect(Rect place, Rect source, Rgba colour = colour::kWhite);
  void flush(SDL_BlendMode blending = SDL_BLENDMODE_BLEND);
  // With the vertices' colours alone.
  void flush_plain(SDL_BlendMode blending);

  SDL_Texture* handle() const { return texture_.get(); }

 private:
  void draw_with(SDL_Texture* texture);

  SDL_Renderer* renderer_;
  std::unique_ptr<SDL_Texture, decltype(&SDL_DestroyTexture)> texture_;
  std::vector<SDL_Vertex> vertices_;
};

}  // namespace arena::viewer
