#include "client/viewer/model/replay.hpp"

#include "common/core/error.hpp"
#include "common/core/files.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"

namespace arena::viewer {
namespace {

constexpr int kSceneMs = 1000 / kScenesPerSecond;

// Puts the file's name before an error from `read`.
template <class Read>
auto reading(const std::filesystem::path& file, Read read) {
  try {
    return read();
  } catch (const Error& error) {
    throw Error("{}: {}", printable(file.string()), error.what());
  }
}

Recording open(const std::filesystem::path& file) {
  const std::string bytes = read_file(file, limits::kRecordingBytes);
  return reading(file, [&bytes] { return Recording(bytes); });
}

std::string verdict(const std::vector<MatchRecord::Seat>& seats) {
  if (seats.size() < 2) return {};
  const auto best = std::ranges::max_element(seats, {}, &MatchRecord::Seat::score);
  const bool alone = std::ranges::count(seats, best->score, &MatchRecord::Seat::score) == 1;
  return alone ? best->name + " wins" : "A draw";
}

}  // namespace

Replay::Replay(const std::filesystem::path& file) : file_(file), recording_(open(file)) {
  feed_ = Feed{.stage = recording_.stage(), .timeline = Timeline(load(0))};
}

void Replay::advance(float seconds, const Timeline::OnStep& on_step) {
  if (!paused()) position_ += seconds * speed_ * kScenesPerSecond;
  if (position_ >= last()) {
    position_ = last();
    feed_->held = true;
  }
  Timeline& timeline = feed_->timeline;
  // One at a time, so that no scene is skipped however fast it plays.
  while (loaded_ <= position_ && loaded_ < last()) {
    timeline.advance_to(timeline.newest().time_ms, on_step);
    timeline.add(load(++loaded_));
  }
  timeline.advance_to(position_ * kSceneMs, on_step);
}

void Replay::toggle_pause() {
  if (paused() && position_ >= last()) go_to(0);
  feed_->held = !paused();
}

void Replay::seek(double seconds) {
  go_to(std::round(seconds * kScenesPerSecond));
}

void Replay::step(int scenes) {
  feed_->held = true;
  go_to(std::round(position_) + scenes);
}

void Replay::scale_speed(double factor) {
  speed_ = std::clamp(speed_ * factor, kSlowest, kFastest);
}

std::string Replay::name() const {
  return printable(file_.filename().string());
}

void Replay::go_to(double position) {
  position_ = std::clamp<double>(position, 0, last());
  loaded_ = static_cast<int>(position_);
  feed_->timeline = Timeline(load(loaded_));
  ++feed_->cuts;
}

Sight Replay::load(int index) {
  Sight scene{reading(file_, [&] { return recording_.scene(index); })};
  scene.time_ms = std::int64_t{index} * kSceneMs;  // whatever the file claims
  if (index == last() && scene.banner.empty()) scene.banner = verdict(recording_.record().seats);
  return scene;
}

std::string clock_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(seconds);
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

}  // namespace arena::viewer
