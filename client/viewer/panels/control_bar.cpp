#include "client/viewer/panels/control_bar.hpp"

#include <fmt/core.h>

#include "client/viewer/model/commands.hpp"
#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

constexpr float kGap = 6;

// Spectators get the same buttons, dimmed: pressing one tells them why it isn't theirs.
void show_host_buttons(Rect& row, Session& session, bool with_keys) {
  const auto offer = [&](std::string_view label, std::string_view key, Rgba colour,
                         void (*command)(Session&)) {
    if (!with_keys) key = {};
    const Rect place = row.cut_left(button_width(label, key));
    row.cut_left(kGap);
    if (button(place, label, key, fade(colour, session.is_host() ? 1 : 0.5F))) command(session);
  };
  const auto lit = [](bool on) { return on ? colour::kGreen : colour::kMuted; };
  const Scene& scene = session.feed()->timeline.newest();
  offer("Pause", "P", scene.paused ? colour::kGold : colour::kText, toggle_pause);
  offer("–", {}, colour::kText, slow_down);
  write(row.cut_left(30), fmt::format("{}×", scene.speed), Font::bold, colour::kText,
        Align::centre);
  row.cut_left(kGap);
  offer("+", {}, colour::kText, speed_up);
  offer("Learning", "Space", lit(is_learning(*session.feed())), toggle_learning);
  offer("Gravity", "G", lit(scene.gravity), toggle_gravity);
  offer("Reset", "R", colour::kText, reset_ships);
  offer("New nets", "Shift+R", colour::kText, reset_ships_and_nets);
}

void show_hints(Rect row, const Feed& feed) {
  const auto hint = [&row](std::string_view gesture, std::string_view effect) {
    const float width = text_width(gesture, Font::bold) + 5 + text_width(effect, Font::body);
    if (width > row.width()) return;
    Rect place = row.cut_right(width + 20);
    write_next(place, gesture, Font::bold, colour::kGold, 5);
    write(place, effect, Font::body, colour::kText);
  };
  if (feed.stage.accepts_targets) {
    hint("Click the sky", feed.followed
                              ? "to send " + feed.stage.ship_name(*feed.followed) + " there"
                              : "to start a race");
  }
  if (feed.followed) {
    hint("Right-click", "to let it go");
  } else {
    hint("Click a ship", "to look inside its net");
  }
}

}  // namespace

void show_control_bar(Rect place, Session& session, bool& help_open) {
  const Panel panel("control bar", place);
  Rect row = place.grown(-10);
  if (button(row.cut_right(button_width("Help", "H")), "Help", "H")) help_open = true;
  if (session.feed() == nullptr) return;
  show_host_buttons(row, session, place.width() >= 1280);
  show_hints(row, *session.feed());
}

}  // namespace arena::viewer
