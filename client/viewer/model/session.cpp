#include "client/viewer/model/session.hpp"

#include "client/connection/client.hpp"
#include "client/viewer/model/colour.hpp"
#include "client/viewer/model/roster.hpp"
#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"

namespace arena::viewer {
namespace {

constexpr float kFirstRetrySeconds = 0.25F;
constexpr int kRetryDoublings = 4;
constexpr double kStallMs = 1500;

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
  loop_.poll();
  if (!fatal_error_.empty()) throw Error("{}", fatal_error_);
  if (!retry_in_seconds_) return;
  *retry_in_seconds_ -= seconds;
  if (*retry_in_seconds_ <= 0) connect();
}

Session::State Session::state() const {
  const bool silent = state_ == State::live && feed_->timeline.clock().silence_ms() > kStallMs;
  return silent ? State::stalled : state_;
}

void Session::watch(const std::string& arena) {
  wanted_arena_ = arena;
  if (retry_in_seconds_) return;
  proto::ClientMessage message;
  message.mutable_watch()->set_arena(arena);
  client_->request(std::move(message), [this, arena](const proto::Reply& reply) {
    if (reply.refusal().empty()) return;
    if (!feed_) {
      fatal_error_ = "--arena: " + reply.refusal();
      return;
    }
    notices_.post(reply.refusal(), colour::kRed);
    if (!arena.empty()) watch("");  // the server came back without it
  });
}

void Session::follow(std::optional<int> ship) {
  feed_->followed = ship;
  feed_->inspections.clear();
  if (state_ != State::live) return;
  proto::ClientMessage message;
  proto::Follow& follow = *message.mutable_follow();
  if (ship) follow.set_ship(*ship);
  command(std::move(message));
}

void Session::command(proto::ClientMessage message, std::string confirmation) {
  if (state_ != State::live) {
    notices_.post("Not connected to the server", colour::kRed);
    return;
  }
  client_->request(std::move(message),
                   [this, confirmation = std::move(confirmation)](const proto::Reply& reply) {
                     if (!reply.refusal().empty()) {
                       notices_.post(reply.refusal(), colour::kRed);
                     } else if (!confirmation.empty()) {
                       notices_.post(confirmation, colour::kBlue);
                     }
                   });
}

void Session::connect() {
  retry_in_seconds_.reset();
  client_ = std::make_unique<Client>(
      loop_, destination_,
      Client::Events{
          .welcome =
              [this](const proto::Welcome& welcome) {
                id_ = welcome.session();
                is_host_ = welcome.role() == proto::HOST;
                list(welcome.arenas());
              },
          .arenas = [this](const proto::ArenaList& arenas) { list(arenas); },
          .stage = [this](const Stage& stage) { next_stage_ = stage; },
          .scene = [this](const Scene& scene) { take(scene); },
          .inspection = [this](const proto::Inspection& inspection) { take(inspection); },
          .closed = [this](const std::string& reason) { lose(reason); }});
  watch(wanted_arena_);
}

void Session::list(const proto::ArenaList& arenas) {
  arenas_.clear();
  for (const auto& arena : arenas.arenas()) {
    if (arenas_.size() == limits::kArenas) break;
    arenas_.push_back({arena.name(), arena.game(), arena.ships(), arena.spectators()});
  }
}

void Session::take(const Scene& scene) {
  if (!next_stage_) {
    feed_->timeline.add(scene);
    return;
  }
  std::optional<int> ship = std::exchange(first_ship_, std::nullopt);
  if (ship >= scene.ships()) {
    fatal_error_ = fmt::format("--follow: the ships of {} go from 0 to {}",
                               in_quotes(next_stage_->arena), scene.ships() - 1);
  }
  if (feed_ && feed_->stage.arena == next_stage_->arena) ship = feed_->followed;
  if (ship && feed_) ship = same_ship(feed_->stage, *ship, *next_stage_);
  feed_ = Feed{.serial = feed_ ? feed_->serial + 1 : 1,
               .stage = *std::exchange(next_stage_, std::nullopt),
               .timeline = Timeline(scene)};
  wanted_arena_ = feed_->stage.arena;
  state_ = State::live;
  failed_attempts_ = 0;
  if (ship && *ship < scene.ships()) follow(ship);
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
  retry_in_seconds_ = std::ldexp(kFirstRetrySeconds, std::min(failed_attempts_++, kRetryDoublings));
}

}  // namespace arena::viewer
