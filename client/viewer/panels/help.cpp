#include "client/viewer/panels/help.hpp"

#include "client/viewer/keys.hpp"
#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

void explain(Rect& column, std::string_view input, std::string_view effect) {
  Rect row = column.cut_top(26);
  write(row.cut_left(116), input, Font::bold, colour::kGold);
  write(row, effect, Font::body, colour::kText);
}

void explain_keys(Rect& column, std::string_view title, Key::Scope scope) {
  heading(column, title);
  for (const Key& key : keys()) {
    if (key.scope == scope) explain(column, key.name, key.effect);
  }
}

}  // namespace

void show_help(Rect window, Source& source, Sheet& sheet) {
  const Panel panel("help", window, Panel::Kind::modal);
  fill(window, fade(colour::kSpace, 0.7F));
  Rect room = Rect::around(window.centre(), {410, 240});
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
  const bool live = source.session() != nullptr;
  if (live) {
    explain(left, "Click the sky", "Place a target, or call the followed ship");
    explain(left, "Drag a target", "Move it");
  }
  explain(left, "Click a ship", live ? "Follow it and look inside its net" : "Follow it");
  explain(left, "Right-click", "Stop following");
  explain(left, "Drag, wheel", "Pan, zoom");
  left.cut_top(12);
  explain_keys(left, "KEYS", Key::Scope::anywhere);
  if (live) {
    explain_keys(room, "ON A SERVER", Key::Scope::server);
    room.cut_top(12);
    explain_keys(room, "KEYS FOR THE HOST", Key::Scope::host);
  } else {
    explain_keys(room, "IN A RECORDING", Key::Scope::replay);
  }
  if (pressed(window)) sheet = Sheet::none;
}

}  // namespace arena::viewer
