#include "client/viewer/panels/scoreboard.hpp"

#include "client/viewer/model/ranking.hpp"
#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

constexpr float kRowHeight = 29;
constexpr float kRefreshSeconds = 0.5F;

void show_row(Rect row, const Feed& feed, Sprites& portraits, int ship, int rank, int points) {
  const Scene& scene = feed.timeline.moment().scene;
  const std::string place = std::to_string(rank);
  const std::string score = std::to_string(points);
  write(row.cut_left(std::max(20.F, text_width(place, Font::heading) + 4)), place, Font::heading,
        rank <= 3 ? colour::kGold : colour::kMuted, Align::right);
  row.cut_left(8);
  portrait(portraits, ship, row.cut_left(32));
  row.cut_left(8);
  if (has_status(scene, ship, Scene::kLearning))
    disc({row.high.x - 8, row.centre().y}, 3, colour::kGreen);
  if (has_status(scene, ship, Scene::kDriven))
    disc({row.high.x - 8, row.centre().y}, 3, colour::kGold);
  row.cut_right(18);
  write(row.cut_right(text_width(score, Font::bold) + 6), score, Font::bold, colour::kText,
        Align::right);
  write_next(row, feed.stage.ship_name(ship), Font::body,
             has_status(scene, ship, Scene::kOut) ? colour::kMuted : colour::kText, 6);
  write(row, feed.stage.squad(ship).pilot, Font::small, fade(colour::kMuted, 0.7F));
}

}  // namespace

void Scoreboard::show(Rect room, Source& source, Sprites& portraits, float seconds) {
  const Feed& feed = *source.feed();
  age_seconds_ += seconds;
  if (scores_.empty() || age_seconds_ >= kRefreshSeconds) {
    scores_ = feed.timeline.moment().scene.columns[Scene::kScore];
    age_seconds_ = 0;
  }
  heading(room, "SCOREBOARD", feed.stage.score_label);
  std::vector<int> ships = leaders(scores_, static_cast<int>(room.height() / kRowHeight));
  const std::optional<int> followed = feed.followed;
  if (followed && !ships.empty() && std::ranges::count(ships, *followed) == 0)
    ships.back() = *followed;

  for (int index = 0; index < std::ssize(ships); ++index) {
    const int ship = ships[index];
    const Rect row = room.cut_top(kRowHeight);
    if (list_row(row, ship == followed)) source.follow(ship);
    show_row(row, feed, portraits, ship, ship == followed ? rank_of(scores_, ship) : index + 1,
             scores_[ship]);
  }
}

}  // namespace arena::viewer
