// Which part of the arena is on screen. It glides to wherever it is sent.
#pragma once

#include <optional>

#include "client/viewer/model/geometry.hpp"

namespace arena::viewer {

class Camera {
 public:
  static constexpr float kMaxZoom = 4;
  static constexpr float kUsualTrackingZoom = 1.4F;

  // Starts with the whole arena in `viewport`, the part of the window that no panel covers.
  Camera(Point arena_size, Rect viewport);

  // Keeps the whole arena in view, also when the viewport changes.
  void fit();
  // Moves in on the subject given to `advance`, and stays with it.
  void track();
  // How near `track` moves in.
  void set_tracking_zoom(float zoom) { tracking_zoom_ = zoom; }
  void look_at(Point in_arena);
  void pan(Point on_screen);
  // What is under `anchor` stays there, unless the camera is tracking.
  void zoom_by(float factor, Point anchor);
  void advance(float seconds, Rect viewport, std::optional<Point> subject);

  Point to_screen(Point in_arena) const { return (in_arena - origin_) / span_; }
  Point to_arena(Point on_screen) const { return origin_ + on_screen * span_; }
  float zoom() const { return 1 / span_; }
  Rect viewport() const { return viewport_; }
  Rect visible() const { return {to_arena(viewport_.low), to_arena(viewport_.high)}; }
  // What will be visible once it has stopped gliding.
  Rect destination() const {
    return Rect::around(wanted_centre_, viewport_.size() * (wanted_span_ / 2));
  }
  Point arena_size() const { return arena_.size(); }
  bool fitted() const { return mode_ == Mode::fitted; }

 private:
  enum class Mode { fitted, tracking, free };

  float fitting_span() const;
  Point centre_for(Point subject) const;
  void glide(float share);
  void keep_in_view(Point subject);

  Rect arena_;
  Rect viewport_;
  Mode mode_ = Mode::fitted;
  float tracking_zoom_ = kUsualTrackingZoom;
  bool caught_up_ = false;  // with the subject
  // A span is the arena's pixels to a point on screen. Easing it together with the origin, rather
  // than the zoom with the centre, holds a zoom's anchor still all the way.
  Point wanted_centre_;
  float wanted_span_;
  Point origin_;  // what is at the window's top left
  float span_ = 1;
};

}  // namespace arena::viewer
