#include "server/live/simulation_thread.hpp"

#include <pthread.h>

namespace arena {
namespace {

using net::Clock;

constexpr std::chrono::milliseconds kPeriod{1000 / kScenesPerSecond};
constexpr auto kBudget = kPeriod * 7 / 10;  // fast-forwarding leaves the rest to the sessions
constexpr auto kMostCatchUp = 4 * kPeriod;
constexpr std::size_t kMostUndelivered = 10;

double seconds(Clock::duration duration) {
  return std::chrono::duration<double>(duration).count();
}

}  // namespace

SimulationThread::SimulationThread(Arenas& arenas, net::Loop& loop, Metrics& metrics,
                                   std::function<void(Dispatch)> deliver)
    : arenas_(arenas),
      loop_(loop),
      metrics_(metrics),
      deliver_(std::move(deliver)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void SimulationThread::run(const std::stop_token& stop) {
  pthread_setname_np(pthread_self(), "simulation");
  const Clock::time_point start = Clock::now();
  for (Clock::time_point due = start + kPeriod; !stop.stop_requested(); due += kPeriod) {
    std::this_thread::sleep_until(due);
    const Clock::time_point began = Clock::now();
    metrics_.lateness_seconds.Observe(seconds(began - due));
    // A short delay is made up for. After a long one the time is lost, and the step stays fixed.
    due = std::max(due, began - kMostCatchUp);
    Dispatch dispatch = arenas_.step((due - start) / std::chrono::milliseconds(1),
                                     [due] { return Clock::now() < due + kBudget; });
    last_step_ = Clock::now();
    metrics_.step_seconds.Observe(seconds(last_step_.load() - began));
    hand_over(std::move(dispatch));
  }
}

void SimulationThread::hand_over(Dispatch dispatch) {
  const std::lock_guard lock(mutex_);
  if (undelivered_.size() < kMostUndelivered) {
    undelivered_.push_back(std::move(dispatch));
    return loop_.post([this] { deliver_next(); });
  }
  // The loop can't keep up, so spectators skip a scene. No reply is lost.
  Dispatch& newest = undelivered_.back();
  newest.bulletins = std::move(dispatch.bulletins);
  std::ranges::move(dispatch.replies, std::back_inserter(newest.replies));
}

void SimulationThread::deliver_next() {
  std::unique_lock lock(mutex_);
  Dispatch dispatch = std::move(undelivered_.front());
  undelivered_.pop_front();
  lock.unlock();
  deliver_(std::move(dispatch));
}

}  // namespace arena
