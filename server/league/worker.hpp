// A thread that runs tasks. Those of one lane run in the order they were posted, and lanes take
// turns, so that a busy one holds up no other.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

namespace arena {

class Worker {
 public:
  using Lane = std::int64_t;
  static constexpr Lane kOwnLane = INT64_MIN;

  // Tasks must not throw.
  void post(std::function<void()> task, Lane lane = kOwnLane);
  // Runs what is waiting, and ends the thread. Later tasks never run.
  void finish();

 private:
  void run(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::map<Lane, std::deque<std::function<void()>>> tasks_;  // no lane is empty
  std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

}  // namespace arena
