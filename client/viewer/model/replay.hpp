// A recording as a source of pictures, which the user can pause, seek in, slow down and speed up.
#pragma once

#include <filesystem>

#include "client/viewer/model/source.hpp"
#include "common/wire/recording.hpp"

namespace arena::viewer {

class Replay : public Source {
 public:
  static constexpr double kSlowest = 0.125;
  static constexpr double kFastest = 16;

  // This, `advance` and `seek` throw if the file turns out to be damaged.
  explicit Replay(const std::filesystem::path& file);

  // Pauses at the end.
  void advance(float seconds, const Timeline::OnStep& on_step) override;
  void follow(std::optional<int> ship) override { feed_->followed = ship; }
  Replay* replay() override { return this; }

  // At the end, it starts again.
  void toggle_pause();
  void seek(double seconds);
  // Pauses, that many scenes away.
  void step(int scenes);
  void scale_speed(double factor);

  std::string name() const;
  bool paused() const { return feed_->held; }
  double speed() const { return speed_; }
  double seconds() const { return position_ / kScenesPerSecond; }
  double length_seconds() const { return static_cast<double>(last()) / kScenesPerSecond; }

 private:
  int last() const { return recording_.scenes() - 1; }
  void go_to(double position);
  Sight load(int index);

  std::filesystem::path file_;
  Recording recording_;
  double position_ = 0;  // in scenes
  int loaded_ = 0;       // the newest scene in the timeline
  double speed_ = 1;
};

// As m:ss.
std::string clock_text(double seconds);

}  // namespace arena::viewer
