#include "client/viewer/viewer.hpp"

#include <thread>
#include <utility>

#include "client/viewer/arena_screen.hpp"
#include "client/viewer/panels/control_bar.hpp"
#include "client/viewer/panels/gui.hpp"
#include "client/viewer/panels/help.hpp"
#include "client/viewer/panels/overlays.hpp"
#include "client/viewer/panels/title_bar.hpp"
#include "client/viewer/panels/widgets.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"

namespace arena::viewer {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_between(Clock::time_point from, Clock::time_point to) {
  return std::chrono::duration<double>(to - from).count();
}

class Viewer {
 public:
  explicit Viewer(const Options& options)
      : options_(options),
        window_(options.window),
        gui_(window_.renderer(), window_.pixels_per_point()),
        session_(options.destination, options.arena, options.follow, notices_) {}

  void run() {
    const Clock::time_point start = Clock::now();
    Clock::time_point last = start;
    for (double frames = 0, busy_seconds = 0; !quit_; ++frames) {
      const Clock::time_point now = Clock::now();
      take_events();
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
  void take_events() {
    while (const auto event = window_.next_event()) {
      gui_.take(*event);
      if (event->type == SDL_QUIT) quit_ = true;
      if (event->type == SDL_KEYDOWN && event->key.repeat == 0) press(event->key.keysym);
    }
  }

  void press(SDL_Keysym key) {
    if (key.sym == SDLK_ESCAPE) {
      quit_ = !std::exchange(help_open_, false);
    } else if (key.sym == SDLK_h || key.sym == SDLK_F1) {
      help_open_ = !help_open_;
    } else if (key.sym == SDLK_F11) {
      window_.toggle_full_screen();
    } else if (screen_) {
      screen_->press(key);
    }
  }

  void draw(float seconds) {
    session_.poll(seconds);
    notices_.advance(seconds);
    const Feed* feed = session_.feed();
    const Layout layout(window_.size(), feed != nullptr && feed->followed);
    if (feed != nullptr && !screen_) screen_.emplace(window_, session_, notices_, layout);
    const bool live = session_.state() == Session::State::live;
    window_.set_title((live ? feed->stage.arena + ": live" : "Connecting") + " - Thrust Arena");

    window_.clear(colour::kPanel);
    gui_.begin_frame(layout.window.size(), seconds);
    {
      const Rect place = screen_ ? layout.viewport : layout.window;
      const Panel overlay("overlay", place, Panel::Kind::overlay);
      if (screen_) screen_->show(layout, seconds);
      show_connection_trouble(place, session_);
      show_notices(place, notices_);
    }
    if (help_open_) show_help(layout.window, help_open_);
    show_title_bar(layout.title_bar, session_);
    show_control_bar(layout.control_bar, session_, help_open_);
    gui_.render();
  }

  void save_screenshot() const {
    if (!screen_) {
      throw Error("no frame came from {}: {}", session_.server(),
                  session_.loss_reason().empty() ? "it hasn't answered yet; try a longer --after"
                                                 : session_.loss_reason());
    }
    write_file(options_.screenshot, window_.png(), {.replace = true});
  }

  const Options& options_;
  Window window_;
  Gui gui_;
  Notices notices_;
  Session session_;
  std::optional<ArenaScreen> screen_;
  bool help_open_ = false;
  bool quit_ = false;
};

}  // namespace

void run_viewer(const Options& options) {
  Viewer(options).run();
}

}  // namespace arena::viewer
