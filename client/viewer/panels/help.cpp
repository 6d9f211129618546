#include "client/viewer/panels/help.hpp"

#include "client/viewer/keys.hpp"
#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

void explain(Rect& column, std::string_view input, std::string_view effect) {
  Rect row = column.cut_top(26);
  write(row.cut_left(112), input, Font::bold, colour::kGold);
  write(row, effect, Font::body, colour::kText);
}

void explain_keys(Rect& column, bool for_host) {
  for (const Key& key : keys()) {
    if (key.for_host == for_host) explain(column, key.name, key.effect);
  }
}

}  // namespace

void show_help(Rect window, bool& open) {
  const Panel panel("help", window, Panel::Kind::modal);
  fill(window, fade(colour::kSpace, 0.7F));
  Rect room = Rect::around(window.centre(), {390, 250});
  card(room.grown(28));
  write(room.cut_top(30), "Ships that teach themselves to fly", Font::title, colour::kText);
  room.cut_top(8);
  write_paragraph(room.cut_top(48),
                  "Each ship has a small neural net that reads its sensors and fires its nozzles. "
                  "A ship with a green dot on the "
                  "scoreboard is still learning; the others are frozen. Everyone who is watching "
                  "sees the targets that you place.",
                  Font::body, colour::kMuted);

  Rect left = room.cut_left(room.width() / 2);
  heading(left, "MOUSE");
  explain(left, "Click the sky", "Start a race, or call the followed ship");
  explain(left, "Drag a target", "Move it");
  explain(left, "Click a ship", "Follow it and look inside its net");
  explain(left, "Right-click", "Stop following");
  explain(left, "Drag, wheel", "Pan, zoom");
  left.cut_top(12);
  heading(left, "KEYS");
  explain_keys(left, false);
  room.cut_left(20);
  heading(room, "KEYS FOR THE HOST");
  explain_keys(room, true);
  if (pressed(window)) open = false;
}

}  // namespace arena::viewer
