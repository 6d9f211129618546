#include "client/viewer/pointer.hpp"

#include "client/viewer/draw/markers.hpp"
#include "client/viewer/model/commands.hpp"
#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

constexpr float kZoomPerNotch = 1.25F;
constexpr float kSecondsBetweenMoves = 1.F / kScenesPerSecond;

std::optional<std::uint32_t> movable_target_at(const Session* session, const Sighting& sighting,
                                               Point mouse) {
  if (session == nullptr) return std::nullopt;
  for (const Scene::Target& target : sighting.targets) {
    const float distance = length(sighting.camera.to_screen(to_pixels(target.x, target.y)) - mouse);
    if (distance <= target_reach(sighting) + 4 && (session->is_host() || session->owns(target)))
      return target.id;
  }
  return std::nullopt;
}

}  // namespace

void Pointer::update(Source& source, Camera& camera, Sighting& sighting, float seconds) {
  const ImGuiIO& io = ImGui::GetIO();
  const Point mouse = point(io.MousePos);
  if (!press_ && !io.WantCaptureMouse && camera.viewport().contains(mouse)) {
    const auto target = movable_target_at(source.session(), sighting, mouse);
    if (!target) sighting.hovered = sighting.ship_at(mouse);
    if (io.MouseWheel != 0) camera.zoom_by(std::pow(kZoomPerNotch, io.MouseWheel), mouse);
    for (const int button :
         {ImGuiMouseButton_Left, ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
      if (!ImGui::IsMouseClicked(button)) continue;
      press_ = {.button = button,
                .ship = sighting.hovered,
                .target = button == ImGuiMouseButton_Left ? target : std::nullopt};
    }
  }
  if (!press_) return;

  press_->dragged = press_->dragged || ImGui::IsMouseDragging(press_->button);
  if (press_->dragged && press_->target)
    drag_target(*source.session(), sighting, camera.to_arena(mouse), seconds);
  if (press_->dragged && !press_->target) camera.pan(point(io.MouseDelta));
  if (ImGui::IsMouseDown(press_->button)) return;
  if (!press_->dragged) click(source, camera, camera.to_arena(mouse));
  press_.reset();
}

void Pointer::drag_target(Session& session, Sighting& sighting, Point position, float seconds) {
  const auto& live = session.feed()->timeline.newest().targets;
  if (std::ranges::count(live, press_->target, &Scene::Target::id) == 0) return;  // a ship took it
  position = bounds(sighting.stage).nearest(position);
  // Shown under the mouse at once, without waiting for the server.
  Scene::Target& shown = *std::ranges::find(sighting.targets, press_->target, &Scene::Target::id);
  shown.x = static_cast<std::int32_t>(position.x * kUnitsPerPixel);
  shown.y = static_cast<std::int32_t>(position.y * kUnitsPerPixel);

  press_->seconds_to_next_send -= seconds;
  const bool due = press_->seconds_to_next_send <= 0 || !ImGui::IsMouseDown(press_->button);
  if (!due || press_->sent_position == position) return;
  move_target(session, shown.id, position);
  press_->sent_position = position;
  press_->seconds_to_next_send = kSecondsBetweenMoves;
}

void Pointer::click(Source& source, Camera& camera, Point position) const {
  if (press_->button == ImGuiMouseButton_Right) source.follow(std::nullopt);
  if (press_->button != ImGuiMouseButton_Left || press_->target) return;
  if (press_->ship) {
    source.follow(press_->ship);
    camera.track();
  } else if (source.session() != nullptr && bounds(source.feed()->stage).contains(position)) {
    place_target(*source.session(), position);
  }
}

}  // namespace arena::viewer
