#include "client/viewer/draw/texture.hpp"

#include "common/core/error.hpp"

namespace arena::viewer {

Texture::Texture(SDL_Renderer* renderer, int width, int height)
    : renderer_(renderer),
      texture_(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA8888, SDL_TEXTUREACCESS_STATIC,
                                 width, height),
               SDL_DestroyTexture) {
  if (!texture_) throw Error("can't make a {}x{} texture: {}", width, height, SDL_GetError());
  SDL_SetTextureScaleMode(handle(), SDL_ScaleModeLinear);
  SDL_SetTextureBlendMode(handle(), SDL_BLENDMODE_BLEND);
}

void Texture::write(const Image& image, int x, int y) {
  const SDL_Rect place{x, y, image.width, image.height};
  SDL_UpdateTexture(handle(), &place, image.pixels.data(),
                    image.width * static_cast<int>(sizeof(Rgba)));
}

void Texture::add_triangle(const Vertex& a, const Vertex& b, const Vertex& c) {
  for (const auto& [position, source, colour] : {a, b, c}) {
    vertices_.push_back(
        {{position.x, position.y},
         {channel(colour, 0), channel(colour, 1), channel(colour, 2), channel(colour, 3)},
         {source.x, source.y}});
  }
}

void Texture::add_quad(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
  add_triangle(a, b, c);
  add_triangle(b, d, c);
}

void Texture::add_rect(Rect place, Rect source, Rgba colour) {
  add_quad({place.low, source.low, colour},
           {{place.high.x, place.low.y}, {source.high.x, source.low.y}, colour},
           {{place.low.x, place.high.y}, {source.low.x, source.high.y}, colour},
           {place.high, source.high, colour});
}

void Texture::flush(SDL_BlendMode blending) {
  SDL_SetTextureBlendMode(handle(), blending);
  draw_with(handle());
}

void Texture::flush_plain(SDL_BlendMode blending) {
  SDL_SetRenderDrawBlendMode(renderer_, blending);
  draw_with(nullptr);
}

void Texture::draw_with(SDL_Texture* texture) {
  if (vertices_.empty()) return;
  SDL_RenderGeometry(renderer_, texture, vertices_.data(), static_cast<int>(vertices_.size()),
                     nullptr, 0);
  vertices_.clear();
}

}  // namespace arena::viewer
