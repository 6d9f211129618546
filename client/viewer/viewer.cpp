#include "client/viewer/viewer.hpp"

#include <thread>
#include <utility>

#include "client/viewer/arena_screen.hpp"
#include "client/viewer/panels/control_bar.hpp"
#include "client/viewer/panels/gui.hpp"
#include "client/viewer/panels/help.hpp"
#include "client/viewer/panels/overlays.hpp"
#include "client/viewer/panels/standings_sheet.hpp"
#include "client/viewer/panels/title_bar.hpp"
#include "client/viewer/panels/widgets.hpp"
#include "common/core/error.hpp"
#include "common/core/files.hpp"

namespace arena::viewer {
namespace {

using Clock = std::chrono::steady_clock;

// For this long after a flight, Esc is taken to be meant for the flight, and doesn't quit.
constexpr float kLandingSeconds = 1.5F;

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
      if (event->type == SDL_KEYUP && flying())
        session_->helm().release(SDL_GetKeyName(event->key.keysym.sym));
    }
  }

  bool flying() const { return session_ != nullptr && session_->flying(); }

  void press(SDL_Keysym key) {
    if (key.sym == SDLK_ESCAPE) return escape();
    if (flying() && session_->helm().press(source_->feed()->stage, SDL_GetKeyName(key.sym))) return;
    if (key.sym == SDLK_h || key.sym == SDLK_F1) {
      toggle(sheet_, Sheet::help);
    } else if (key.sym == SDLK_l && session_ != nullptr) {
      toggle(sheet_, Sheet::standings);
    } else if (key.sym == SDLK_F11) {
      window_.toggle_full_screen();
    } else if (screen_) {
      screen_->press(key);
    }
  }

  void escape() {
    if (std::exchange(sheet_, Sheet::none) != Sheet::none) return;
    if (flying()) return session_->board(false);
    quit_ = seconds_since_flying_ >= kLandingSeconds;
  }

  void draw(float seconds) {
    if (session_ != nullptr) session_->poll(seconds);
    seconds_since_flying_ = flying() ? 0 : seconds_since_flying_ + seconds;
    notices_.advance(seconds);
    const Feed* feed = source_->feed();
    const Layout layout(window_.size(), feed != nullptr && feed->followed);
    if (feed != nullptr && !screen_) screen_.emplace(window_, *source_, notices_, layout);
    window_.set_title(window_title(*source_) + " - Thrust Arena");

    window_.clear(colour::kPanel);
    gui_.begin_frame(layout.window.size(), seconds);
    {
      const Rect place = screen_ ? layout.viewport : layout.window;
      const Panel overlay("overlay", place, Panel::Kind::overlay);
      if (screen_) screen_->show(layout, seconds);
      if (session_ != nullptr) show_connection_trouble(place, *session_);
      show_notices(place, notices_);
    }
    if (sheet_ == Sheet::help) show_help(layout.window, *source_, sheet_);
    if (sheet_ == Sheet::standings)
      standings_.show(layout.between_bars, *session_, sheet_, seconds);
    show_title_bar(layout.title_bar, *source_, sheet_);
    control_bar_.show(layout.control_bar, *source_, sheet_);
    gui_.render();
  }

  void save_screenshot() const {
    if (!screen_) {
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
  std::optional<ArenaScreen> screen_;
  ControlBar control_bar_;
  StandingsSheet standings_;
  Sheet sheet_ = Sheet::none;
  float seconds_since_flying_ = kLandingSeconds;
  bool quit_ = false;
};

}  // namespace

void run_viewer(const Options& options) {
  Viewer(options).run();
}

}  // namespace arena::viewer
