// The single-threaded event loop that owns all sockets and timers. It keeps Asio's headers, which
// are slow to compile, out of the rest of the project.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
}

namespace arena::net {

using Clock = std::chrono::steady_clock;

class Loop {
 public:
  Loop();
  ~Loop();

  // Runs what is ready and returns.
  void poll();
  // Runs until `done` holds or `timeout` has passed; says whether it holds.
  bool run_until(const std::function<bool()>& done,
                 Clock::duration timeout = std::chrono::years(100));
  // The only call that other threads may make.
  void post(std::function<void()> task);
  // Calls `task` after `delay`. It can't be cancelled, so it must own or check what it touches.
  void after(Clock::duration delay, std::function<void()> task);
  // Calls `task` on each SIGINT or SIGTERM.
  void on_termination(std::function<void()> task);

  boost::asio::io_context& context() { return *context_; }

 private:
  std::unique_ptr<boost::asio::io_context> context_;
};

}  // namespace arena::net
