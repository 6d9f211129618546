// The healthy spectators of a soak. They come and go, look about, place targets, and decode and
// check every frame.
#pragma once

#include <list>

#include "common/core/random.hpp"
#include "tests/load/gauges.hpp"

namespace arena::load {

class Regulars {
 public:
  struct Tally {
    std::int64_t visits = 0;
    std::int64_t frames_due = 0;
    std::int64_t frames = 0;
    // Of visits that were cut off or left waiting. A bad checksum ends one.
    std::map<std::string, int> failures;
  };

  Regulars(net::Loop& loop, const test::Server& server, int count, Clock::duration longest_stay);
  ~Regulars();

  // Call many times a second: replaces those who have left.
  void tend();
  // Lets all leave at their next frame.
  void dismiss();

  const Tally& tally() const { return tally_; }

 private:
  struct Visit;

  void see_off();

  net::Loop& loop_;
  Destination plain_;
  Destination secure_;
  int count_;
  Clock::duration longest_stay_;
  Random random_{1, Purpose::start};
  std::list<Visit> visits_;
  Tally tally_;
};

}  // namespace arena::load
