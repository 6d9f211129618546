#include "client/viewer/panels/learning_curve.hpp"

#include <fmt/core.h>

#include <utility>

#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

std::string ago(float seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s ago", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min ago", seconds / 60);
  return fmt::format("{:.0f} h ago", seconds / 3600);
}

void shade_under(Point from, Point to, float floor, Rgba ink) {
  // Soft edges would show as seams between the strips.
  ImDrawList& marks = *ImGui::GetWindowDrawList();
  const ImDrawListFlags flags =
      std::exchange(marks.Flags, marks.Flags & ~ImDrawListFlags_AntiAliasedFill);
  marks.AddQuadFilled(vec(from), vec(to), {to.x, floor}, {from.x, floor}, packed(fade(ink, 0.16F)));
  marks.Flags = flags;
}

}  // namespace

void show_learning_curve(Rect room, const Inspection& inspection, Rgba ink) {
  const std::vector<float>& curve = inspection.curve;
  heading(room, "LEARNING CURVE",
          curve.empty() ? "" : fmt::format("{:.0f} points a minute", curve.back()));
  fill(room, colour::kCard, 7);
  if (curve.size() < 2) {
    write(room, "Too early to tell", Font::small, colour::kMuted, Align::centre);
    return;
  }
  Rect plot = room.grown(-8);
  const Rect times = plot.cut_bottom(14);
  plot.cut_bottom(3);
  write(times, ago(static_cast<float>(curve.size()) * inspection.curve_window_seconds), Font::small,
        colour::kMuted);
  write(times, "now", Font::small, colour::kMuted, Align::right);

  const float lowest = std::min(std::ranges::min(curve), 0.F);
  const float highest = std::max(std::ranges::max(curve), 1.F);
  const std::string top_label = fmt::format("{:.0f}", highest);
  Rect scale = plot.cut_left(text_width(top_label, Font::small) + 8);
  write(scale.cut_top(10), top_label, Font::small, colour::kMuted);
  write(scale.cut_bottom(10), fmt::format("{:.0f}", lowest), Font::small, colour::kMuted);

  const auto at = [&](std::size_t index) {
    return Point{plot.low.x + plot.width() * static_cast<float>(index) /
                                  static_cast<float>(curve.size() - 1),
                 plot.high.y - plot.height() * ramp(curve[index], lowest, highest)};
  };
  for (std::size_t index = 1; index < curve.size(); ++index) {
    shade_under(at(index - 1), at(index), plot.high.y, ink);
    stroke(at(index - 1), at(index), ink, 2);
  }
  disc(at(curve.size() - 1), 3.5F, colour::kWhite);
}

}  // namespace arena::viewer
