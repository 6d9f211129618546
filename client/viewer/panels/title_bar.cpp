#include "client/viewer/panels/title_bar.hpp"

#include <fmt/core.h>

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

void show_pace(Rect& row, const Scene& scene) {
  if (scene.paused) badge(row, "PAUSED", colour::kGold);
  if (scene.speed > 1) badge(row, fmt::format("FAST-FORWARD {}×", scene.speed), colour::kBlue);
  if (scene.pace_percent < 100) {
    badge(row, fmt::format("SERVER OVERLOADED: {}% OF SPEED", scene.pace_percent), colour::kRed);
  }
}

std::string summary(const Stage& stage, const Scene& scene) {
  int learning = 0;
  for (int ship = 0; ship < scene.ships(); ++ship)
    learning += has_status(scene, ship, Scene::kLearning) ? 1 : 0;
  if (learning == 0) return fmt::format("{} · {}", stage.game, stage.course);
  return fmt::format("Each ship is flown by its own neural net. Learning now: {} of {}.", learning,
                     scene.ships());
}

}  // namespace

void show_title_bar(Rect place, const Session& session) {
  const Panel panel("title bar", place);
  Rect row = place;
  row.cut_left(kPadding);
  row.cut_right(kPadding);
  write_next(row, "Thrust", Font::title, colour::kText, 5);
  write_next(row, "Arena", Font::title, colour::kGold, 22);

  show_state(row, session.state());
  const Feed* feed = session.feed();
  if (feed == nullptr) return;
  badge(row, session.is_host() ? "HOST" : "SPECTATOR", colour::kMuted);
  show_pace(row, feed->timeline.newest());
  write_next(row, feed->stage.arena, Font::bold, colour::kText, 14);
  write(row, summary(feed->stage, feed->timeline.newest()), Font::body, colour::kMuted);
}

}  // namespace arena::viewer
