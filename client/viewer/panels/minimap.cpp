#include "client/viewer/panels/minimap.hpp"

#include "client/viewer/draw/body_image.hpp"
#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

Texture paint_scenery(SDL_Renderer* renderer, const Stage& stage) {
  constexpr Rect kLargest{{}, {264, 200}};
  const float scale = kLargest.scale_to_fit(bounds(stage).size());
  const Rect at_least_a_pixel = bounds(stage).joined({{}, Point{1, 1} / scale});
  const Image image = paint_body(stage.scenery, kPlainLivery, at_least_a_pixel, scale);
  Texture texture(renderer, image.width, image.height);
  texture.write(image);
  return texture;
}

}  // namespace

Minimap::Minimap(SDL_Renderer* renderer, const Stage& stage)
    : scenery_(paint_scenery(renderer, stage)), crowd_(renderer, 160, 96) {}

void Minimap::show(Rect& room, const Sighting& sighting, Camera& camera) {
  constexpr int kMostDots = 100;
  const Rect arena = bounds(sighting.stage);
  const float scale = Rect::at({}, {room.width(), room.height() / 4}).scale_to_fit(arena.size());
  const Rect map =
      Rect::around(room.cut_bottom(arena.height() * scale).centre(), arena.size() * (scale / 2));
  room.cut_bottom(8);
  const auto on_map = [&](Point position) { return map.low + arena.nearest(position) * scale; };

  fill(map, colour::kSpace, 4);
  if (!sighting.stage.scenery.empty()) picture(scenery_, map);
  outline(map, colour::kEdge, 4);
  const Moment& moment = sighting.moment;
  if (moment.scene.part) {
    crowd_.frame(arena);
    crowd_.blend(moment.scene.part->survey->density, sighting.stage);
    picture(crowd_.finish(), map);
  } else if (moment.scene.ships() > kMostDots) {
    for (int ship = 0; ship < moment.scene.ships(); ++ship)
      fill(Rect::around(on_map(moment.position(ship)), {0.7F, 0.7F}), fade(colour::kBlue, 0.8F));
  } else {
    for (int ship = 0; ship < moment.scene.ships(); ++ship)
      disc(on_map(moment.position(ship)), 2, livery(ship).main);
  }
  for (const Scene::Target& target : sighting.targets) {
    outline(Rect::around(on_map(to_pixels(target.x, target.y)), {4, 4}), colour::kGold, 4);
  }
  if (sighting.followed) disc(on_map(moment.position(*sighting.followed)), 3.5F, colour::kWhite);
  if (!camera.fitted()) {
    const Rect seen{on_map(camera.visible().low), on_map(camera.visible().high)};
    fill(seen, fade(colour::kBlue, 0.08F));
    outline(seen, fade(colour::kBlue, 0.7F));
  }

  dragging_ = pressed(map) || (dragging_ && ImGui::IsMouseDown(ImGuiMouseButton_Left));
  if (dragging_) camera.look_at((point(ImGui::GetMousePos()) - map.low) / scale);
}

}  // namespace arena::viewer
