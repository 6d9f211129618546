// Notices when the wall clock jumps. Closing a contest can't be undone, so it waits to see whether
// a jump forward was a mistake.
#pragma once

#include <chrono>

namespace arena {

class ClockWatch {
 public:
  static constexpr std::chrono::minutes kJump{1};
  static constexpr std::chrono::minutes kDoubt{5};

  // How far the wall clock is ahead of the steady one.
  using Lead = std::chrono::nanoseconds;
  static Lead lead_now();

  explicit ClockWatch(Lead lead) : last_lead_(lead), trusted_lead_(lead) {}

  // Call now and then. False for a while after a jump forward, unless the clock has come back.
  bool trusted(Lead lead, std::chrono::steady_clock::time_point now);

 private:
  Lead last_lead_;
  Lead trusted_lead_;
  std::chrono::steady_clock::time_point doubt_until_;
};

}  // namespace arena
