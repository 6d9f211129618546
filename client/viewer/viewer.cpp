#include "client/viewer/viewer.hpp"

#include <thread>
#include <utility>

#include "client/viewer/dashboard.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"

namespace arena::viewer {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_between(Clock::time_point from, Clock::time_point to) {
  return std::chrono::duration<double>(to - from).count();
}

std::unique_ptr<Source> open_source(const Options& options, Notices& notices) {
  if (options.recording.empty())
    return std::make_unique<Session>(options.destination, options.arena, options.follow, notices);
  auto replay = std::make_unique<Replay>(options.recording);
  const int ships = replay->feed()->stage.ships();
  if (options.follow >= ships)
    throw Error("--follow: the ships of the recording go from 0 to {}", ships - 1);
  replay->follow(options.follow);
  replay->seek(options.start_seconds);
  return replay;
}

std::string window_title(Source& source) {
  if (const Replay* replay = source.replay()) {
    return fmt::format("{}: {} {}", replay->name(), clock_text(replay->seconds()),
                       replay->paused() ? "paused" : "playing");
  }
  const Session& session = *source.session();
  if (session.state() != Session::State::live) return "Connecting";
  return session.feed()->stage.arena + (session.flying() ? ": flying" : ": live");
}

class Viewer {
 public:
  explicit Viewer(const Options& options)
      : options_(options),
        source_(open_source(options, notices_)),
        window_(options.window),
        gui_(window_.renderer(), window_.pixels_per_point()) {}

  void run() {
    const Clock::time_point start = Clock::now();
    Clock::time_point last = start;
    for (double frames = 0, busy_seconds = 0; !dashboard_.quit(); ++frames) {
      const Clock::time_point now = Clock::now();
      while (const auto event = window_.next_event()) dashboard_.take(*event);
      draw(static_cast<float>(seconds_between(std::exchange(last, now), now)));
      const double age = seconds_between(start, now);
      if (!options_.screenshot.empty() && age >= options_.screenshot_after_seconds) {
        save_screenshot();
        fmt::print("{:.1f} frames a second, {:.1f} ms of work in each\n", frames / age,
                   1000 * busy_seconds / frames);
        return;
      }
      window_.present();
      busy_seconds += seconds_between(now, Clock::now());
      // Presenting waits for the screen only where there is one to wait for.
      const int rate = window_.minimised() ? 5 : window_.refresh_rate() + 1;
      std::this_thread::sleep_until(now + std::chrono::microseconds(1'000'000 / rate));
    }
  }

 private:
  void draw(float seconds) {
    if (session_ != nullptr) session_->poll(seconds);
    window_.set_title(window_title(*source_) + " - Thrust Arena");
    dashboard_.draw(seconds);
  }

  void save_screenshot() const {
    if (source_->feed() == nullptr) {
      throw Error("no frame came from {}: {}", session_->server(),
                  session_->loss_reason().empty() ? "it hasn't answered yet; try a longer --after"
                                                  : session_->loss_reason());
    }
    write_file(options_.screenshot, window_.png(), {.replace = true});
  }

  const Options& options_;
  Notices notices_;
  std::unique_ptr<Source> source_;         // before the window, so that a bad file never opens one
  Session* session_ = source_->session();  // null for a recording
  Window window_;
  Gui gui_;
  Dashboard dashboard_{window_, gui_, *source_, notices_};
};

}  // namespace

void run_viewer(const Options& options) {
  Viewer(options).run();
}

}  // namespace arena::viewer
