#include "client/viewer/panels/scoreboard.hpp"

#include "client/viewer/panels/widgets.hpp"

namespace arena::viewer {
namespace {

constexpr float kRowHeight = 29;
constexpr float kRefreshSeconds = 0.5F;

void show_row(Rect row, const Feed& feed, Sprites& portraits, const ShipStanding& standing) {
  const auto [ship, points, status, rank] = standing;
  const std::string place = std::to_string(rank);
  const std::string score = std::to_string(points);
  write(row.cut_left(std::max(20.F, text_width(place, Font::heading) + 4)), place, Font::heading,
        rank <= 3 ? colour::kGold : colour::kMuted, Align::right);
  row.cut_left(8);
  portrait(portraits, ship, row.cut_left(32));
  row.cut_left(8);
  if ((status & Scene::kLearning) != 0) disc({row.high.x - 8, row.centre().y}, 3, colour::kGreen);
  if ((status & Scene::kDriven) != 0) disc({row.high.x - 8, row.centre().y}, 3, colour::kGold);
  row.cut_right(18);
  write(row.cut_right(text_width(score, Font::bold) + 6), score, Font::bold, colour::kText,
        Align::right);
  write_next(row, feed.stage.ship_name(ship), Font::body,
             (status & Scene::kOut) != 0 ? colour::kMuted : colour::kText, 6);
  write(row, feed.stage.squad(ship).pilot, Font::small, fade(colour::kMuted, 0.7F));
}

}  // namespace

void Scoreboard::show(Rect room, Source& source, Sprites& portraits, float seconds) {
  const Feed& feed = *source.feed();
  age_seconds_ += seconds;
  heading(room, "SCOREBOARD", feed.stage.score_label);
  const bool followed_other =
      (followed_ ? std::optional(followed_->ship) : std::nullopt) != feed.followed;
  if (leaders_.empty() || age_seconds_ >= kRefreshSeconds || followed_other) {
    const Sight& scene = feed.timeline.moment().scene;
    leaders_ = scene.leaders(static_cast<int>(room.height() / kRowHeight));
    followed_ = feed.followed ? scene.standing(*feed.followed) : std::nullopt;
    if (followed_ && !leaders_.empty() &&
        std::ranges::count(leaders_, followed_->ship, &ShipStanding::ship) == 0) {
      leaders_.back() = *followed_;
    }
    age_seconds_ = 0;
  }
  for (const ShipStanding& standing : leaders_) {
    const Rect row = room.cut_top(kRowHeight);
    if (list_row(row, standing.ship == feed.followed)) source.follow(standing.ship);
    show_row(row, feed, portraits, standing);
  }
}

}  // namespace arena::viewer
