#include "client/viewer/panels/control_bar.hpp"

#include "client/viewer/model/commands.hpp"
#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

// Spectators get the same buttons, dimmed: pressing one tells them why it isn't theirs.
void show_host_buttons(Rect& row, Session& session, bool with_keys) {
  const float opacity = session.is_host() ? 1 : 0.5F;
  const auto offer = [&](std::string_view label, std::string_view key, Rgba colour,
                         void (*command)(Session&)) {
    if (left_button(row, label, with_keys ? key : "", fade(colour, opacity))) command(session);
  };
  const auto lit = [](bool on) { return on ? colour::kGreen : colour::kMuted; };
  const Scene& scene = session.feed()->timeline.newest();
  offer("Pause", "P", scene.paused ? colour::kGold : colour::kText, toggle_pause);
  if (const int way = speed_buttons(row, std::max(scene.speed, 1), fade(colour::kText, opacity)))
    way > 0 ? speed_up(session) : slow_down(session);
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
  if (feed.stage.accepts_targets && !feed.stage.shows_goals) {
    hint("Click the sky", "to place a target");
  } else if (feed.stage.accepts_targets) {
    hint("Click the sky", feed.followed
                              ? "to send " + feed.stage.ship_name(*feed.followed) + " there"
                          : feed.stage.scenery.empty() ? "to start a race"
                                                       : "to lead the ships");
  }
  if (feed.followed) {
    hint("Right-click", "to let it go");
  } else {
    hint("Click a ship", "to look inside its net");
  }
}

// Each key lights up while it is held.
void show_flying_keys(Rect row, Session& session) {
  if (right_button(row, "Leave the controls", "Esc", colour::kGold)) session.board(false);
  row.cut_left(6);
  write_next(row, "YOU ARE FLYING", Font::heading, colour::kGold, 18);
  for (const Stage::Key& key : session.feed()->stage.keys) {
    const float width = std::max(text_width(key.key, Font::bold) + 18, 32.F);
    if (width > row.width()) break;
    const bool held = session.helm().held(key.key);
    const Rect cap = row.cut_left(width);
    fill(cap, held ? colour::kGold : colour::kCard, 6);
    outline(cap, fade(colour::kGold, 0.5F), 6);
    write(cap, key.key, Font::bold, held ? colour::kPanel : colour::kText, Align::centre);
    row.cut_left(7);
    write_next(row, key.meaning, Font::body, colour::kMuted, 16);
  }
}

}  // namespace

void ControlBar::show(Rect place, Source& source, Sheet& sheet) {
  const Panel panel("control bar", place);
  Rect row = place.grown(-10);
  if (right_button(row, "Help", "H")) toggle(sheet, Sheet::help);
  if (source.replay() != nullptr) return replay_controls_.show(row, *source.replay());
  if (source.feed() == nullptr) return;
  Session& session = *source.session();
  if (session.flying()) return show_flying_keys(row, session);
  show_host_buttons(row, session, place.width() >= 1280);
  show_hints(row, *session.feed());
}

}  // namespace arena::viewer
