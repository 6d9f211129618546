#include "client/viewer/panels/title_bar.hpp"

#include <fmt/core.h>

#include "client/viewer/model/commands.hpp"
#include "client/viewer/model/replay.hpp"
#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

void show_state(Rect& row, Session::State state) {
  switch (state) {
    case Session::State::connecting:
      return badge(row, "CONNECTING", colour::kGold);
    case Session::State::live:
      return badge(row, "LIVE", colour::kGreen);
    case Session::State::stalled:
      return badge(row, "NO SIGNAL", colour::kGold);
    case Session::State::lost:
      return badge(row, "RECONNECTING", colour::kRed);
  }
}

void show_pace(Rect& row, const Sight& scene) {
  if (scene.paused) badge(row, "PAUSED", colour::kGold);
  if (scene.speed > 1) badge(row, fmt::format("FAST-FORWARD {}×", scene.speed), colour::kBlue);
  if (scene.pace_percent < 100) {
    badge(row, fmt::format("SERVER OVERLOADED: {}% OF SPEED", scene.pace_percent), colour::kRed);
  }
}

std::string summary(const Stage& stage, const Sight& scene) {
  const int learning = scene.learning();
  if (learning == 0) return fmt::format("{} · {}", stage.game, stage.course);
  return fmt::format("Each ship is flown by its own neural net. Learning now: {} of {}.", learning,
                     stage.ships());
}

std::string role_text(const Session& session) {
  if (session.role() == Session::Role::entrant) return "ENTRANT " + session.entrant_name();
  return session.is_host() ? "HOST" : "SPECTATOR";
}

void show_buttons(Rect& bar, Session& session, Sheet& sheet, bool roomy) {
  Rect row{bar.low + Point{0, 9}, bar.high - Point{4, 9}};
  if (right_button(row, "Standings", roomy ? "L" : "",
                   sheet == Sheet::standings ? colour::kGold : colour::kText)) {
    toggle(sheet, Sheet::standings);
  }
  if (right_button(row, roomy ? "Save pilot" : "Save", roomy ? "S" : "")) save_pilot(session);
  const bool may_fly = session.role() != Session::Role::spectator;
  if (!session.flying() && right_button(row, roomy ? "Take the controls" : "Fly", roomy ? "B" : "",
                                        fade(colour::kText, may_fly ? 1 : 0.5F))) {
    session.board(true);
  }
  bar.high.x = row.high.x - 6;
}

}  // namespace

void show_title_bar(Rect place, Source& source, Sheet& sheet) {
  const Panel panel("title bar", place);
  Rect row = place;
  row.cut_left(kPadding);
  row.cut_right(kPadding);
  write_next(row, "Thrust", Font::title, colour::kText, 5);
  write_next(row, "Arena", Font::title, colour::kGold, 22);

  const Feed* feed = source.feed();
  if (Session* session = source.session()) {
    show_state(row, session->state());
    if (feed == nullptr) return;
    badge(row, role_text(*session), colour::kMuted);
    show_buttons(row, *session, sheet, place.width() >= 1200);
    show_pace(row, feed->timeline.newest());
    write_next(row, feed->stage.arena, Font::bold, colour::kText, 14);
  } else {
    badge(row, "RECORDING", colour::kBlue);
    write_next(row, source.replay()->name(), Font::bold, colour::kText, 14);
  }
  write(row, summary(feed->stage, feed->timeline.newest()), Font::body, colour::kMuted);
}

}  // namespace arena::viewer
