#include "client/viewer/draw/sprites.hpp"

#include "client/viewer/draw/body_image.hpp"

namespace arena::viewer {
namespace {

constexpr int kSheetPixels = 2048;
constexpr float kLargestSpritePixels = 512;
constexpr float kClassesPerDoubling = 2;  // shrinking by at most 1.41 needs no mipmaps
constexpr float kShapeSize = 100;

float longer_side(Rect box) {
  return std::max({box.width(), box.height(), 1.F});
}

}  // namespace

Sprites::Sprites(SDL_Renderer* renderer, const Stage& stage, float pixels_per_point)
    : pixels_per_point_(pixels_per_point), sheet_(renderer, kSheetPixels, kSheetPixels) {
  for (const Stage::Body& shape : stage.shapes) shapes_.push_back({shape, body_bounds(shape)});
  for (const Stage::Body& body : stage.bodies) {
    std::vector<Piece> pieces;
    for (const Stage::Part& part : body) {
      if (pieces.empty() || pieces.back().parts.back().limb != part.limb) pieces.emplace_back();
      pieces.back().parts.push_back(part);
    }
    for (Piece& piece : pieces) piece.bounds = body_bounds(piece.parts);
    builds_.push_back({{body, body_bounds(body)}, std::move(pieces)});
  }
}

void Sprites::add_ship(int ship, std::span<const Pose> poses, const Camera& camera, Rgba tint) {
  for (const Piece& piece : builds_[ship % builds_.size()].pieces) {
    const Sprite cell = sprite(piece, livery(ship), camera.zoom());
    const Pose& pose = poses[piece.parts.front().limb];
    const auto corner = [&](Point share) {
      return Vertex{camera.to_screen(pose.place(cell.place.inside(share))),
                    cell.source.inside(share), tint};
    };
    sheet_.add_quad(corner({0, 0}), corner({1, 0}), corner({0, 1}), corner({1, 1}));
  }
}

void Sprites::add_prop(const Moment::Prop& prop, const Camera& camera) {
  const float zoom = camera.zoom() * prop.size / kShapeSize;
  const auto [place, source] = sprite(shapes_[prop.shape], kPlainLivery, zoom);
  const Point centre = camera.to_screen(prop.position);
  sheet_.add_rect({centre + place.low * zoom, centre + place.high * zoom}, source);
}

Sprites::Sprite Sprites::portrait(int ship, Rect place) {
  const Piece& whole = builds_[ship % builds_.size()].whole;
  const float zoom = place.scale_to_fit(whole.bounds.grown(0.5F).size());
  const auto [window, source] = sprite(whole, livery(ship), zoom);
  return {Rect::around(place.centre(), window.size() * (zoom / 2)), source};
}

Sprites::Sprite Sprites::sprite(const Piece& piece, const Livery& livery, float zoom) {
  const float side = longer_side(piece.bounds);
  const float pixels = std::clamp(side * zoom * pixels_per_point_, 4.F, kLargestSpritePixels);
  const int size_class = static_cast<int>(std::ceil(std::log2(pixels) * kClassesPerDoubling));
  const std::tuple look{&piece, &livery, size_class};
  if (const auto found = cells_.find(look); found != cells_.end()) return found->second;
  const float scale = std::exp2(static_cast<float>(size_class) / kClassesPerDoubling) / side;
  return cells_.emplace(look, paint(piece, livery, scale)).first->second;
}

Sprites::Sprite Sprites::paint(const Piece& piece, const Livery& livery, float scale) {
  const Rect box = piece.bounds;
  // A clear pixel all round keeps neighbours on the sheet from bleeding in.
  const Point size{std::ceil(box.width() * scale) + 2, std::ceil(box.height() * scale) + 2};
  const Rect window = Rect::around(box.centre(), size / (2 * scale));
  const Image image = paint_body(piece.parts, livery, window, scale);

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
