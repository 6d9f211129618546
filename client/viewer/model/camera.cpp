#include "client/viewer/model/camera.hpp"

namespace arena::viewer {
namespace {

constexpr float kMargin = 24;  // around the arena, on screen
constexpr float kHalfLifeSeconds = 0.09F;

}  // namespace

Camera::Camera(Point arena_size, Rect viewport)
    : arena_{{}, arena_size},
      viewport_(viewport),
      wanted_centre_(arena_.centre()),
      wanted_span_(fitting_span()) {
  glide(1);
}

void Camera::fit() {
  mode_ = Mode::fitted;
  wanted_span_ = fitting_span();
}

void Camera::track() {
  if (mode_ != Mode::tracking) wanted_span_ = std::min(wanted_span_, 1 / tracking_zoom_);
  caught_up_ = false;
  mode_ = Mode::tracking;
}

void Camera::look_at(Point in_arena) {
  mode_ = Mode::free;
  wanted_centre_ = arena_.nearest(in_arena);
}

void Camera::pan(Point on_screen) {
  const Point before = wanted_centre_;
  look_at(before - on_screen * span_);
  origin_ = origin_ + (wanted_centre_ - before);  // at once: the arena sticks to the pointer
}

void Camera::zoom_by(float factor, Point anchor) {
  const float span = std::clamp(wanted_span_ / factor, 1 / kMaxZoom, fitting_span());
  if (mode_ != Mode::tracking) {
    look_at(wanted_centre_ + (anchor - viewport_.centre()) * (wanted_span_ - span));
    if (span == fitting_span()) fit();
  }
  wanted_span_ = span;
}

void Camera::advance(float seconds, Rect viewport, std::optional<Point> subject) {
  viewport_ = viewport;
  if (mode_ == Mode::tracking && !subject) fit();
  if (mode_ == Mode::tracking) wanted_centre_ = centre_for(*subject);
  if (mode_ == Mode::fitted) {
    wanted_centre_ = arena_.centre();
    wanted_span_ = fitting_span();
  }
  glide(ease(seconds, kHalfLifeSeconds));
  if (mode_ == Mode::tracking) keep_in_view(*subject);
}

float Camera::fitting_span() const {
  constexpr float kMinZoom = 1e-4F;
  return 1 / std::clamp(viewport_.grown(-kMargin).scale_to_fit(arena_.size()), kMinZoom, kMaxZoom);
}

// As near the subject as is possible without showing much beyond the walls.
Point Camera::centre_for(Point subject) const {
  const Point view = viewport_.grown(-2 * kMargin).size() * wanted_span_;
  const Point slack = (arena_.size() - view) / 2;
  const Point within_walls =
      Rect::around(arena_.centre(), {std::max(slack.x, 0.F), std::max(slack.y, 0.F)})
          .nearest(subject);
  // Some games let a ship leave. The farther it goes, the nearer it is kept to the middle.
  const float beyond = distance(subject, arena_.nearest(subject));
  return mix(within_walls, subject, ramp(beyond, 0, std::min(view.x, view.y) / 2));
}

// Gliding alone would fall behind a fast subject.
void Camera::keep_in_view(Point subject) {
  const Rect frame = viewport_.grown(-kMargin);
  const Point shown = to_screen(subject);
  caught_up_ = caught_up_ || frame.contains(shown);
  if (caught_up_) origin_ = origin_ + (shown - frame.nearest(shown)) * span_;
}

void Camera::glide(float share) {
  origin_ = mix(origin_, wanted_centre_ - viewport_.centre() * wanted_span_, share);
  span_ += (wanted_span_ - span_) * share;
}

}  // namespace arena::viewer
