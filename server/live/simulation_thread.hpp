// The thread that steps the live arenas by the clock, and hands their news to the loop.
#pragma once

#include <atomic>
#include <deque>
#include <thread>

#include "common/net/loop.hpp"
#include "server/live/arenas.hpp"
#include "server/metrics.hpp"

namespace arena {

class SimulationThread {
 public:
  // `deliver` is called from the loop, which must not run again once this object is gone.
  SimulationThread(Arenas& arenas, net::Loop& loop, Metrics& metrics,
                   std::function<void(Dispatch)> deliver);

  // How long it is since a step ended.
  net::Clock::duration silence() const { return net::Clock::now() - last_step_.load(); }

 private:
  void run(const std::stop_token& stop);
  void hand_over(Dispatch dispatch);
  void deliver_next();

  Arenas& arenas_;
  net::Loop& loop_;
  Metrics& metrics_;
  std::function<void(Dispatch)> deliver_;
  std::atomic<net::Clock::time_point> last_step_{net::Clock::now()};
  std::mutex mutex_;
  std::deque<Dispatch> undelivered_;
  std::jthread thread_;
};

}  // namespace arena
