#include "client/viewer/model/camera.hpp"

namespace arena::viewer {
namespace {

constexpr float kMargin = 24;  // around the arena, on screen
constexpr float kTrackingZoom = 1.4F;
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
}

void Camera::track() {
  if (mode_ != Mode::tracking) wanted_span_ = std::min(wanted_span_, 1 / kTrackingZoom);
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
}

float Camera::fitting_span() const {
  constexpr float kMinZoom = 1e-4F;
  return 1 / std::clamp(viewport_.grown(-kMargin).scale_to_fit(arena_.size()), kMinZoom, kMaxZoom);
}

// As near the subject as is possible without showing much beyond the walls.
Point Camera::centre_for(Point subject) const {
  const Point slack = (arena_.size() - viewport_.grown(-2 * kMargin).size() * wanted_span_) / 2;
  return Rect::around(arena_.centre(), {std::max(slack.x, 0.F), std::max(slack.y, 0.F)})
      .nearest(subject);
}

void Camera::glide(float share) {
  origin_ = mix(origin_, wanted_centre_ - viewport_.centre() * wanted_span_, share);
  span_ += (wanted_span_ - span_) * share;
}

}  // namespace arena::viewer
