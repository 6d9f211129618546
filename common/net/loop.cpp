#include "common/net/loop.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

namespace arena::net {

namespace asio = boost::asio;

namespace {

// It waits again each time: without the set, a second signal would cut a clean shutdown short.
void await_signal(const std::shared_ptr<asio::signal_set>& signals, std::function<void()> task) {
  signals->async_wait([signals, task = std::move(task)](auto, int) {
    task();
    await_signal(signals, task);
  });
}

}  // namespace

Loop::Loop() : context_(std::make_unique<asio::io_context>(1)) {}

Loop::~Loop() = default;

void Loop::poll() {
  context_->restart();
  context_->poll();
}

bool Loop::run_until(const std::function<bool()>& done, Clock::duration timeout) {
  const auto deadline = Clock::now() + timeout;
  const auto keep_waiting = asio::make_work_guard(*context_);
  context_->restart();
  while (!done()) {
    if (context_->run_one_until(deadline) == 0) return done();
  }
  return true;
}

void Loop::post(std::function<void()> task) {
  asio::post(*context_, std::move(task));
}

void Loop::after(Clock::duration delay, std::function<void()> task) {
  auto timer = std::make_shared<asio::steady_timer>(*context_, delay);
  timer->async_wait([timer, task = std::move(task)](auto) { task(); });
}

void Loop::on_termination(std::function<void()> task) {
  await_signal(std::make_shared<asio::signal_set>(*context_, SIGINT, SIGTERM), std::move(task));
}

}  // namespace arena::net
