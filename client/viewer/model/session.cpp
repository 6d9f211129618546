#include "client/viewer/model/session.hpp"

#include "client/connection/client.hpp"
#include "client/viewer/model/colour.hpp"
#include "client/viewer/model/roster.hpp"
#include "client/viewer/model/view.hpp"
#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"

namespace arena::viewer {
namespace {

constexpr float kFirstRetrySeconds = 0.25F;
constexpr int kRetryDoublings = 4;
constexpr double kStallMs = 1500;
// Whoever steers needs a prompt picture more than an even one.
constexpr double kFlyingDelayMs = PlaybackClock::kDelayMs / 2;
constexpr std::size_t kMostLadders = 32;
constexpr float kSecondsBetweenViews = 0.08F;
constexpr Rect kEverything{{-1e7, -1e7}, {1e7, 1e7}};

}  // namespace

Session::Session(Destination destination, std::string arena, std::optional<int> ship,
                 Notices& notices)
    : destination_(std::move(destination)),
      wanted_arena_(std::move(arena)),
      first_ship_(ship),
      notices_(notices) {
  connect();
}

Session::~Session() = default;

void Session::poll(float seconds) {
  if (flying()) steer(seconds);
  loop_.poll();
  if (!fatal_error_.empty()) throw Error("{}", fatal_error_);
  if (!retry_in_seconds_) return;
  *retry_in_seconds_ -= seconds;
  if (*retry_in_seconds_ <= 0) connect();
}

void Session::advance(float seconds, const Timeline::OnStep& on_step) {
  feed_->timeline.advance(seconds * 1000.0, on_step);
  std::deque<Inspection>& inspections = feed_->inspections;
  while (inspections.size() > 1 && inspections[1].time_ms <= feed_->timeline.clock().now_ms())
    inspections.pop_front();
}

Session::State Session::state() const {
  const bool silent = state_ == State::live && feed_->timeline.clock().silence_ms() > kStallMs;
  return silent ? State::stalled : state_;
}

void Session::watch(const std::string& arena) {
  wanted_arena_ = arena;
  if (retry_in_seconds_) return;
  if (feed_ && feed_->stage.arena != arena) view_.reset();
  const auto [low, high] = view_.value_or(kEverything);
  client_->request(watch_request(arena, Region{low, high}),
                   [this, arena](const proto::Reply& reply) {
                     if (reply.refusal().empty()) return;
                     if (!feed_) {
                       fatal_error_ = "--arena: " + reply.refusal();
                       return;
                     }
                     notices_.post(reply.refusal(), colour::kRed);
                     if (!arena.empty()) watch("");  // the server came back without it
                   });
}

void Session::look_at(Rect view, float seconds) {
  view_age_seconds_ += seconds;
  if (!connected() || !feed_->timeline.newest().part || feed_->stage.arena != wanted_arena_) return;
  if (view_age_seconds_ < kSecondsBetweenViews || (view_ && !differ(*view_, view))) return;
  view_ = view;
  view_age_seconds_ = 0;
  request(view_request({view.low, view.high}), [this](const proto::Reply& reply) {
    if (!reply.refusal().empty()) view_.reset();  // over the rate, so it is sent again
  });
}

void Session::follow(std::optional<int> ship) {
  feed_->followed = ship;
  feed_->inspections.clear();
  if (!connected()) return;
  proto::ClientMessage message;
  proto::Follow& follow = *message.mutable_follow();
  if (ship) follow.set_ship(*ship);
  command(std::move(message));
}

void Session::request(proto::ClientMessage message, OnReply on_reply) {
  if (!connected()) return notices_.post("Not connected to the server", colour::kRed);
  client_->request(std::move(message), std::move(on_reply));
}

void Session::command(proto::ClientMessage message, std::string confirmation) {
  request(std::move(message),
          [this, confirmation = std::move(confirmation)](const proto::Reply& reply) {
            if (!reply.refusal().empty()) {
              notices_.post(reply.refusal(), colour::kRed);
            } else if (!confirmation.empty()) {
              notices_.post(confirmation, colour::kBlue);
            }
          });
}

void Session::board(bool on) {
  proto::ClientMessage message;
  message.mutable_board()->set_on(on);
  command(std::move(message));
}

void Session::steer(float seconds) {
  const auto levels = helm_.advance(feed_->stage, seconds);
  if (!levels) return;
  proto::ClientMessage message;
  message.mutable_steer()->mutable_actions()->Add(levels->begin(), levels->end());
  // One that crosses the end of the flight is refused, which is no news.
  request(std::move(message), {});
}

void Session::connect() {
  retry_in_seconds_.reset();
  client_ = std::make_unique<Client>(
      loop_, destination_,
      Client::Events{
          .welcome = [this](const proto::Welcome& welcome) { greet(welcome); },
          .arenas = [this](const proto::ArenaList& arenas) { list(arenas); },
          .stage = [this](const Stage& stage) { next_stage_ = stage; },
          .scene = [this](const Sight& scene) { take(scene); },
          .inspection = [this](const proto::Inspection& inspection) { take(inspection); },
          .closed = [this](const std::string& reason) { lose(reason); }});
  watch(wanted_arena_);
}

void Session::greet(const proto::Welcome& welcome) {
  id_ = welcome.session();
  role_ = welcome.role() == proto::HOST      ? Role::host
          : welcome.role() == proto::ENTRANT ? Role::entrant
                                             : Role::spectator;
  entrant_name_ = printable(welcome.name().substr(0, limits::kNameBytes));
  ladder_games_.clear();
  for (const std::string& game : welcome.ladder_games()) {
    if (ladder_games_.size() == kMostLadders) break;
    ladder_games_.push_back(printable(game.substr(0, limits::kNameBytes)));
  }
  list(welcome.arenas());
}

void Session::list(const proto::ArenaList& arenas) {
  arenas_.clear();
  for (const auto& arena : arenas.arenas()) {
    if (arenas_.size() == limits::kArenas) break;
    arenas_.push_back({arena.name().substr(0, limits::kNameBytes),
                       arena.game().substr(0, limits::kNameBytes), arena.ships(),
                       arena.spectators()});
  }
}

void Session::take(const Sight& scene) {
  if (next_stage_) return change_stage(*std::exchange(next_stage_, std::nullopt), scene);
  feed_->timeline.add(scene);
}

void Session::change_stage(Stage stage, const Sight& first) {
  std::optional<int> ship = std::exchange(first_ship_, std::nullopt);
  if (ship >= stage.ships()) {
    fatal_error_ = fmt::format("--follow: the ships of {} go from 0 to {}", in_quotes(stage.arena),
                               stage.ships() - 1);
    ship.reset();
  }
  if (feed_ && feed_->followed && feed_->stage.arena == stage.arena)
    ship = same_ship(feed_->stage, *feed_->followed, stage);
  const std::optional<int> flown = ship_driven_by(stage, id_);
  if (flown.has_value() != flying()) {
    ship = flown;
    helm_ = {};
    notices_.post(flown ? "You have the controls. Esc leaves them" : "You have left the controls",
                  colour::kGold);
  }
  feed_ = Feed{.serial = feed_ ? feed_->serial + 1 : 1,
               .stage = std::move(stage),
               .timeline = Timeline(first, flown ? kFlyingDelayMs : PlaybackClock::kDelayMs),
               .flown = flown};
  wanted_arena_ = feed_->stage.arena;
  state_ = State::live;
  failed_attempts_ = 0;
  if (ship) follow(ship);
}

void Session::take(const proto::Inspection& inspection) {
  if (!feed_ || !feed_->followed || std::cmp_not_equal(*feed_->followed, inspection.ship())) return;
  if (feed_->inspections.size() == Timeline::kMaxScenes) feed_->inspections.pop_front();
  feed_->inspections.push_back(read_inspection(inspection));
}

void Session::lose(const std::string& reason) {
  if (state_ != State::lost) first_loss_reason_ = reason;
  state_ = State::lost;
  // Why the session ended stays on show beside why it can't be resumed.
  loss_reason_ = reason == first_loss_reason_ ? reason : first_loss_reason_ + "; now " + reason;
  next_stage_.reset();
  if (flying()) {
    feed_->flown.reset();  // the seat went with the connection
    follow(std::nullopt);
  }
  retry_in_seconds_ = std::ldexp(kFirstRetrySeconds, std::min(failed_attempts_++, kRetryDoublings));
}

}  // namespace arena::viewer
