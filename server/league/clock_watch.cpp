#include "server/league/clock_watch.hpp"

#include <spdlog/spdlog.h>

#include <utility>

namespace arena {

ClockWatch::Lead ClockWatch::lead_now() {
  return std::chrono::system_clock::now().time_since_epoch() -
         std::chrono::steady_clock::now().time_since_epoch();
}

bool ClockWatch::trusted(Lead lead, std::chrono::steady_clock::time_point now) {
  const Lead jump = lead - std::exchange(last_lead_, lead);
  if (abs(jump) > kJump) {
    spdlog::warn("the clock has jumped {} by {} seconds", jump.count() > 0 ? "forward" : "back",
                 std::chrono::round<std::chrono::seconds>(abs(jump)).count());
    doubt_until_ = now + kDoubt;
  }
  if (now >= doubt_until_) trusted_lead_ = lead;
  return lead <= trusted_lead_ + kJump;
}

}  // namespace arena
