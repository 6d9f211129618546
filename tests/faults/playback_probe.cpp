// playback-probe: runs the viewer's own session and playback clock at 60 frames a second, without a
// window, and says how evenly the picture would move.

#include <thread>

#include "client/viewer/model/session.hpp"
#include "common/program/command_line.hpp"

namespace arena::viewer {
namespace {

using Clock = std::chrono::steady_clock;

struct Smoothness {
  void add(double frame_ms, double moved_ms, double behind_ms) {
    const bool frozen = moved_ms < frame_ms / 2;
    if (frozen && freeze_ms == 0) ++freezes;
    if (moved_ms > frame_ms + 1000.0 / kScenesPerSecond) ++jumps;
    freeze_ms = frozen ? freeze_ms + frame_ms : 0;
    longest_ms = std::max(longest_ms, freeze_ms);
    frozen_ms += frozen ? frame_ms : 0;
    weighted_behind += behind_ms * frame_ms;
    total_ms += frame_ms;
  }

  int freezes = 0;
  int jumps = 0;
  double freeze_ms = 0;
  double longest_ms = 0;
  double frozen_ms = 0;
  double weighted_behind = 0;
  double total_ms = 0;
};

void probe(const net::Address& server, int seconds) {
  Notices notices;
  Session session({server, std::nullopt}, "", std::nullopt, notices);
  Smoothness seen;
  std::optional<double> shown_ms;
  const Clock::time_point end = Clock::now() + std::chrono::seconds(seconds);
  for (Clock::time_point last = Clock::now(); last < end;) {
    std::this_thread::sleep_until(last + std::chrono::microseconds(1'000'000 / 60));
    const Clock::time_point now = Clock::now();
    const float elapsed = std::chrono::duration<float>(now - std::exchange(last, now)).count();
    session.poll(elapsed);
    if (!session.feed()) continue;
    session.advance(elapsed, [](const Scene&, const Scene&) {});
    const Timeline& timeline = session.feed()->timeline;
    const Moment moment = timeline.moment();
    const double time_ms = std::lerp(static_cast<double>(moment.scene.time_ms),
                                     static_cast<double>(moment.next.time_ms), moment.share);
    const double moved_ms = time_ms - shown_ms.value_or(time_ms);
    shown_ms = time_ms;
    if (seen.total_ms > 0 || moved_ms > 0)
      seen.add(1000.0 * elapsed, moved_ms,
               static_cast<double>(timeline.newest().time_ms) - time_ms);
  }
  if (seen.total_ms == 0) throw Error("no picture came: {}", session.loss_reason());
  fmt::print(
      "{:.1f}% of the time frozen, in {} freezes of up to {:.0f} ms; {} jumps; {:.0f} ms behind "
      "the "
      "newest frame\n",
      100 * seen.frozen_ms / seen.total_ms, seen.freezes, seen.longest_ms, seen.jumps,
      seen.weighted_behind / seen.total_ms);
}

}  // namespace
}  // namespace arena::viewer

int main(int argc, char** argv) {
  std::string server;
  int seconds = 60;
  return arena::run_program(
      "playback-probe", "Measures how smoothly a viewer would play.", argc, argv,
      [&](arena::Command command) {
        command.text("server", "HOST:PORT", server, "The server").required();
        command.number("--seconds", seconds, 1, 3600, "How long to watch");
        command.action([&] { arena::viewer::probe(arena::net::Address::parse(server), seconds); });
      });
}
