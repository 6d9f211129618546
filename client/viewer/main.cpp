// arena-viewer: its command line.
#include "client/viewer/model/layout.hpp"
#include "client/viewer/viewer.hpp"
#include "common/core/limits.hpp"
#include "common/program/command_line.hpp"

namespace arena::viewer {
namespace {

struct Arguments {
  std::optional<net::Address> server;
  std::optional<net::Invite> invite;
  Options options;
};

Point parse_size(std::string_view text) {
  constexpr int kLargest = 8192;
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos)
    throw Error("{} is not a size such as 1600x900", in_quotes(text));
  const auto side = [](std::string_view digits, float smallest) {
    return static_cast<float>(parse_number(digits, static_cast<int>(smallest), kLargest));
  };
  return {side(text.substr(0, cross), kSmallestWindow.x),
          side(text.substr(cross + 1), kSmallestWindow.y)};
}

bool names_a_file(const std::string& text) {
  std::error_code unreadable;
  return text.ends_with(".replay") || std::filesystem::is_regular_file(text, unreadable);
}

void define(Command command) {
  const auto given = std::make_shared<Arguments>();
  Options& options = given->options;
  command.value("source", "HOST:PORT|F.replay",
                "A server or a recording; by default the server of the last login, else localhost",
                [given](const std::string& text) {
                  if (names_a_file(text)) {
                    given->options.recording = text;
                  } else {
                    given->server = net::Address::parse(text);
                  }
                });
  command.text("--arena", "NAME", options.arena, "The arena to watch; by default the first");
  command.value("--invite", "FILE", "Log in with an invite, such as the server's host.invite",
                [given](const std::string& file) { given->invite = read_invite(file); });
  command.number("--follow", options.follow, 0, limits::kShipsPerArena - 1, "Follow this ship");
  command.number("--at", options.start_seconds, 0.F, 1e7F, "Seconds into a recording to start at");
  command.value("--size", "WxH", "The window's size in points",
                [&options](const std::string& text) { options.window.size = parse_size(text); });
  command.number("--scale", options.window.scale, 0.5F, 4.F,
                 "Pixels to a point; by default as the screen's density suggests");
  command.value("--screenshot", "F.png", "Save a picture and quit; needs no display",
                [&options](const std::string& file) { options.screenshot = file; });
  command.number("--after", options.screenshot_after_seconds, 0.1F, 86400.F,
                 "Seconds until the screenshot");
  command.action([given, &options] {
    if (options.recording.empty()) {
      if (options.start_seconds > 0) throw Error("--at is for a recording, not for a server");
      options.destination = given->invite ? invited_destination(*given->invite, given->server)
                                          : find_destination(given->server);
    } else if (given->invite || !options.arena.empty()) {
      throw Error("--arena and --invite are for a server, not for a recording");
    }
    options.window.needs_display = options.screenshot.empty();
    run_viewer(options);
  });
}

}  // namespace
}  // namespace arena::viewer

int main(int argc, char** argv) {
  return arena::run_program("arena-viewer", "Watch a Thrust Arena server or play a recording.",
                            argc, argv, arena::viewer::define);
}
