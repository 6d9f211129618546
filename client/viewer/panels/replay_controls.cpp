#include "client/viewer/panels/replay_controls.hpp"

#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {

void ReplayControls::show(Rect row, Replay& replay) {
  // As wide for either word, so that the bar stays where it is.
  if (button(row.cut_left(button_width("Pause", "Space")), replay.paused() ? "Play" : "Pause",
             "Space", replay.paused() ? colour::kGold : colour::kText)) {
    replay.toggle_pause();
  }
  row.cut_left(6);
  replay.scale_speed(std::exp2(speed_buttons(row, replay.speed(), colour::kText)));

  const std::string length = clock_text(replay.length_seconds());
  const float clock_width = text_width(length, Font::bold) + 24;
  write(row.cut_left(clock_width), clock_text(replay.seconds()), Font::bold, colour::kText,
        Align::centre);
  write(row.cut_right(clock_width), length, Font::body, colour::kMuted, Align::centre);
  show_seek_bar(row, replay);
}

void ReplayControls::show_seek_bar(Rect place, Replay& replay) {
  Rect track = Rect::around(place.centre(), {place.width() / 2 - 8, 3});
  dragging_ = pressed(place) || (dragging_ && ImGui::IsMouseDown(ImGuiMouseButton_Left));
  if (dragging_)
    replay.seek(replay.length_seconds() * ramp(ImGui::GetMousePos().x, track.low.x, track.high.x));

  const double length = replay.length_seconds();
  const auto share = static_cast<float>(length > 0 ? replay.seconds() / length : 1);
  fill(track, colour::kEdge, 3);
  const Rect played = track.cut_left(track.width() * share);
  fill(played, colour::kGold, 3);
  const float radius = dragging_ || hovered(place) ? 8 : 6;
  fill(Rect::around(played.inside({1, 0.5F}), {radius, radius}), colour::kWhite, radius);
}

}  // namespace arena::viewer
