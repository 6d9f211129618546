#include "server/league/worker.hpp"

namespace arena {

void Worker::post(std::function<void()> task, Lane lane) {
  const std::lock_guard lock(mutex_);
  tasks_[lane].push_back(std::move(task));
  wake_.notify_one();
}

void Worker::finish() {
  thread_.request_stop();
  if (thread_.joinable()) thread_.join();
}

void Worker::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  Lane last = INT64_MAX;
  while (wake_.wait(lock, stop, [this] { return !tasks_.empty(); })) {
    auto lane = tasks_.upper_bound(last);
    if (lane == tasks_.end()) lane = tasks_.begin();
    last = lane->first;
    std::function<void()> task = std::move(lane->second.front());
    lane->second.pop_front();
    if (lane->second.empty()) tasks_.erase(lane);
    lock.unlock();
    task();
    task = nullptr;
    lock.lock();
  }
}

}  // namespace arena
