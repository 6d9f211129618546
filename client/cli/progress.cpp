#include "client/cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace arena::cli {
namespace {

constexpr int kBarWidth = 24;
constexpr std::string_view kClearLine = "\r\x1b[K";

}  // namespace

Progress::~Progress() {
  if (bar_drawn_) std::fwrite(kClearLine.data(), 1, kClearLine.size(), stderr);
}

double Progress::elapsed_seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

void Progress::show(double done, const std::string& status) {
  static const bool terminal = isatty(STDERR_FILENO) != 0;
  const double now = elapsed_seconds();
  if (now - shown_at_ < (terminal ? 0.1 : 5)) return;
  shown_at_ = now;
  done = std::clamp(done, 1e-9, 1.0);
  const std::string line =
      fmt::format("{:3.0f}%  {}  {:.0f} s left", 100 * done, status, now * (1 - done) / done);
  if (!terminal) return fmt::print(stderr, "{}\n", line);
  const auto filled = static_cast<std::size_t>(done * kBarWidth);
  fmt::print(stderr, "{}[{:<{}}] {}", kClearLine, std::string(filled, '#'), kBarWidth, line);
  bar_drawn_ = true;
}

}  // namespace arena::cli
