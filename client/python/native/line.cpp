#include "client/python/native/line.hpp"

#include "client/viewer/model/roster.hpp"
#include "common/core/error.hpp"
#include "common/core/limits.hpp"

namespace arena::python {
namespace {

constexpr std::size_t kKeptViews = kScenesPerSecond;
constexpr std::chrono::milliseconds kLongestNap{100};

}  // namespace

Line::Line(const Destination& destination, std::function<void()> while_waiting)
    : while_waiting_(std::move(while_waiting)),
      thread_([this, destination] { run(destination); }) {}

template <class Change>
void Line::publish(const Change& change) {
  const std::lock_guard lock(mutex_);
  change();
  changed_.notify_all();
}

template <class Ready>
std::unique_lock<std::mutex> Line::wait_for(const Ready& ready) {
  for (;; while_waiting_()) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait_for(lock, kLongestNap, [&] { return ready() || closed_; })) continue;
    if (!ready()) throw Error("{}", *closed_);
    return lock;
  }
}

void Line::run(const Destination& destination) {
  std::string reason = "the connection is closed";
  try {
    client_.emplace(
        loop_, destination,
        Client::Events{
            .welcome = [this](const auto& welcome) { publish([&] { welcome_ = welcome; }); },
            .stage = [this](const Stage& stage) { on_stage(stage); },
            .scene = [this](const Scene& scene) { on_scene(scene); },
            .inspection = [this](const auto& inspection) { on_inspection(inspection); },
            .closed =
                [&](const std::string& why) {
                  reason = why;
                  stopping_ = true;
                }});
    loop_.run_until([this] { return stopping_; });
  } catch (const std::exception& error) {
    reason = error.what();
  }
  client_.reset();
  loop_.poll();  // closes the socket
  publish([&] {
    closed_ = reason;
    views_.clear();
    senses_.reset();
  });
}

void Line::close() {
  std::call_once(closing_, [this] {
    loop_.post([this] { stopping_ = true; });
    thread_.join();
  });
}

// A ship's id changes as guests leave, so it is looked up and followed anew with each stage.
void Line::on_stage(const Stage& stage) {
  stage_ = std::make_shared<const Stage>(stage);
  const bool was_seated = ship_.has_value();
  ship_ = welcome_ ? viewer::ship_driven_by(stage, welcome_->session()) : std::nullopt;
  if (!ship_ && !was_seated) return;
  proto::ClientMessage request;
  proto::Follow& follow = *request.mutable_follow();
  if (ship_) follow.set_ship(*ship_);
  client_->request(request);
  publish([this] { unseated_ = !ship_; });
}

void Line::on_scene(const Scene& scene) {
  if (ship_) score_ = scene.columns[Scene::kScore][*ship_];
  View view{stage_, scene};
  publish([&] {
    if (views_.size() == kKeptViews) views_.pop_front();
    views_.push_back(std::move(view));
  });
}

void Line::on_inspection(const proto::Inspection& inspection) {
  if (ship_ != static_cast<int>(inspection.ship()) || inspection.senses().empty()) return;
  publish([&] { senses_ = {{inspection.senses().begin(), inspection.senses().end()}, score_}; });
}

// What came before a new arena or a new seat must not be taken for news of it.
void Line::on_reply(const proto::ClientMessage& request, const proto::Reply& reply) {
  if (!reply.refusal().empty()) return;
  if (request.has_watch()) views_.clear();
  if (!request.has_board()) return;
  senses_.reset();
  unseated_ = false;
}

proto::Welcome Line::welcome() {
  const auto lock = wait_for([this] { return welcome_.has_value(); });
  return *welcome_;
}

proto::Reply Line::ask(proto::ClientMessage request) {
  const auto answer = std::make_shared<std::optional<proto::Reply>>();
  const auto asked = std::make_shared<const proto::ClientMessage>(std::move(request));
  loop_.post([this, asked, answer] {
    if (!client_) return;
    client_->request(*asked, [this, asked, answer](const proto::Reply& reply) {
      publish([&] {
        on_reply(*asked, reply);
        *answer = reply;
      });
    });
  });
  const auto lock = wait_for([&] { return answer->has_value(); });
  if (!(*answer)->refusal().empty()) throw Error("{}", (*answer)->refusal());
  return std::move(**answer);
}

Line::View Line::next_view() {
  const auto lock = wait_for([this] { return !views_.empty(); });
  View view = std::move(views_.front());
  views_.pop_front();
  return view;
}

Line::Senses Line::next_senses() {
  const auto lock = wait_for([this] { return senses_ || unseated_; });
  if (unseated_) {
    throw Error("the server has taken the ship away, as it does after {} s without an action",
                std::chrono::seconds(limits::kSteeringSilence).count());
  }
  return *std::exchange(senses_, std::nullopt);
}

void Line::steer(std::span<const float> actions) {
  proto::ClientMessage request;
  request.mutable_steer()->mutable_actions()->Add(actions.begin(), actions.end());
  loop_.post([this, request] {
    if (client_) client_->request(request);
  });
}

}  // namespace arena::python
