#include "client/viewer/draw/ship_sprites.hpp"

#include "client/viewer/draw/body_image.hpp"

namespace arena::viewer {
namespace {

constexpr int kSheetPixels = 2048;
constexpr float kLargestSpritePixels = 512;
constexpr float kClassesPerDoubling = 2;  // shrinking by at most 1.41 needs no mipmaps

}  // namespace

ShipSprites::ShipSprites(SDL_Renderer* renderer, Stage stage, float pixels_per_point)
    : stage_(std::move(stage)),
      pixels_per_point_(pixels_per_point),
      sheet_(renderer, kSheetPixels, kSheetPixels) {}

ShipSprites::Sprite ShipSprites::sprite(int ship, Point centre, float size) {
  const float pixels = std::clamp(size * pixels_per_point_, 4.F, kLargestSpritePixels);
  const int size_class = static_cast<int>(std::ceil(std::log2(pixels) * kClassesPerDoubling));
  const std::tuple look{ship % stage_.bodies.size(), livery_index(ship), size_class};
  auto found = cells_.find(look);
  if (found == cells_.end()) found = cells_.emplace(look, paint(ship, size_class)).first;
  const auto& [window, source] = found->second;
  const float scale = size / stage_.ship_size;
  return {{centre + window.low * scale, centre + window.high * scale}, source};
}

ShipSprites::Cell ShipSprites::paint(int ship, int size_class) {
  const Rect box = body_bounds(stage_.body(ship));
  const float scale =
      std::min(std::exp2(static_cast<float>(size_class) / kClassesPerDoubling) / stage_.ship_size,
               kLargestSpritePixels / std::max({box.width(), box.height(), 1.F}));
  // A clear pixel all round keeps neighbours on the sheet from bleeding in.
  const Point size{std::ceil(box.width() * scale) + 2, std::ceil(box.height() * scale) + 2};
  const Rect window = Rect::around(box.centre(), size / (2 * scale));
  const Image image = paint_body(stage_.body(ship), livery(ship), window, scale);

  if (free_x_ + image.width > kSheetPixels) {
    free_x_ = 0;
    shelf_top_ = shelf_bottom_;
  }
  if (shelf_top_ + image.height > kSheetPixels) {
    sheet_.flush();
    cells_.clear();
    free_x_ = shelf_top_ = shelf_bottom_ = 0;
  }
  sheet_.write(image, free_x_, shelf_top_);
  const Rect source =
      Rect::at({static_cast<float>(free_x_), static_cast<float>(shelf_top_)}, size).grown(-0.5F);
  free_x_ += image.width;
  shelf_bottom_ = std::max(shelf_bottom_, shelf_top_ + image.height);
  return {window.grown(-0.5F / scale), {source.low / kSheetPixels, source.high / kSheetPixels}};
}

}  // namespace arena::viewer
