#include "tests/viewer/desktop.hpp"

#include "common/core/error.hpp"
#include "common/core/text.hpp"

namespace arena::test {

Desktop::Desktop(Arguments viewer_flags, int scale)
    : scale_(scale),
      x_server_({"Xvfb", "-displayfd", "1", "-screen", "0", "2048x1400x24", "-nolisten", "tcp",
                 "-noreset"}),
      // Under X11, SDL loads D-Bus and a graphics driver and unloads them with memory still held.
      environment_{"DISPLAY=:" + x_server_.await_line(""), "SDL_VIDEODRIVER=x11",
                   "LSAN_OPTIONS=detect_leaks=0"} {
  viewer_flags.insert(
      viewer_flags.begin(),
      {"env", "--chdir", folder_.path(), program("arena-viewer"), "--scale", std::to_string(scale),
       "--size", fmt::format("{:.0f}x{:.0f}", kWindowSize.x, kWindowSize.y)});
  viewer_.emplace(viewer_flags, environment_);
  const std::string title = "(live|playing|paused) - Thrust Arena";
  // SDL replaces its first window, and a search that meets that one as it goes fails.
  run({"timeout", "60", "xdotool", "search", "--sync", "--name", title}, environment_);
  await_title(title);
  xdotool({"windowfocus", "--sync", window_});
}

void Desktop::await_title(const std::string& pattern) {
  window_ = trimmed(xdotool({"search", "--sync", "--limit", "1", "--name", pattern}));
}

void Desktop::click(Point position) {
  move_mouse(position);
  xdotool({"click", "1"});
}

void Desktop::drag(Point from, Point to) {
  move_mouse(from);
  xdotool({"mousedown", "1"});
  move_mouse(to);
  xdotool({"mouseup", "1"});
}

void Desktop::press(const std::string& key) {
  xdotool({"key", key});
}

void Desktop::hold(const std::string& key) {
  xdotool({"keydown", key});
}

std::string Desktop::xdotool(Arguments arguments) {
  arguments.insert(arguments.begin(), {"timeout", "60", "xdotool"});
  const Finished outcome = run(arguments, environment_);
  if (outcome.status != 0)
    throw Error("{} failed: {}{}", joined(arguments, " "), outcome.errors, viewer_->errors());
  return outcome.output;
}

void Desktop::move_mouse(Point position) {
  const auto pixels = [this](float points) { return std::to_string(std::lround(points) * scale_); };
  xdotool({"mousemove", "--window", window_, pixels(position.x), pixels(position.y)});
}

}  // namespace arena::test
