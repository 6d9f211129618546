#include "server/live/show.hpp"

#include "common/contest/replay.hpp"
#include "common/games/catalogue.hpp"
#include "common/stock/stock.hpp"
#include "server/settings.hpp"

namespace arena {
namespace {

constexpr int kScenesOnTheWinner = 4 * kScenesPerSecond;
constexpr std::size_t kMostWaiting = 8;

std::string opening_match() {
  const auto with_rivals =
      std::ranges::find_if(catalogue(), [](const GameInfo& game) { return game.most_seats > 1; });
  const GameInfo& game = with_rivals == catalogue().end() ? catalogue().front() : *with_rivals;
  std::vector<Contender> pair;
  for (const StockPilot* stock : stock_for(game.name)) {
    if (pair.size() < 2)
      pair.push_back({stock->reference(), std::make_shared<Pilot>(stock->file.pilot)});
  }
  return record_match({&game, "", {1}}, pair, 0);
}

}  // namespace

Show::Show() {
  // It is always the same, and a test or a fuzzer makes many servers.
  static const std::string opening = opening_match();
  start({opening, kFiller});
}

void Show::start(const Item& item) {
  Stage stage = playing_.emplace(item.recording).stage();
  stage.arena = kShowArena;
  stage_ = std::make_shared<const Stage>(std::move(stage));
  filling_ = item.rank == kFiller;
  scene_ = 0;
  ++matches_;
}

void Show::queue(std::string recording, Rank rank) {
  const std::lock_guard lock(mutex_);
  if (rank == kFiller && !waiting_.empty()) return;
  waiting_.insert(std::ranges::upper_bound(waiting_, rank, {}, &Item::rank),
                  {std::move(recording), rank});
  if (waiting_.size() > kMostWaiting)
    waiting_.erase(std::ranges::find(waiting_, waiting_.back().rank, &Item::rank));
}

bool Show::wants_more() const {
  const std::lock_guard lock(mutex_);
  return finished_ && waiting_.empty();
}

Scene Show::next_scene(std::int64_t time_ms) {
  {
    const std::lock_guard lock(mutex_);
    const bool over = scene_ == playing_->scenes() + kScenesOnTheWinner;
    if (!waiting_.empty() && (over || (filling_ && waiting_.front().rank != kFiller))) {
      start(waiting_.front());
      waiting_.pop_front();
    }
    finished_ = scene_ >= playing_->scenes();
  }
  Scene scene = playing_->scene(std::min(scene_, playing_->scenes() - 1));
  scene_ = std::min(scene_ + 1, playing_->scenes() + kScenesOnTheWinner);
  scene.time_ms = time_ms;
  scene.resets = matches_;
  return scene;
}

}  // namespace arena
