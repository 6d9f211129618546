#include "server/league/attempt.hpp"

#include <spdlog/spdlog.h>

#include <mutex>
#include <set>

#include "common/core/error.hpp"

namespace arena {
namespace {

struct StoreFailures {
  void add(const std::string& cause) {
    const auto now = std::chrono::steady_clock::now();
    const std::lock_guard lock(mutex);
    ++uncounted;
    if (now >= forget_at) {
      logged.clear();
      forget_at = now + std::chrono::minutes(1);
    }
    if (logged.insert(cause).second) spdlog::error("the store failed: {}", cause);
  }

  std::mutex mutex;
  int uncounted = 0;
  std::set<std::string> logged;
  std::chrono::steady_clock::time_point forget_at;
};

StoreFailures store_failures;

}  // namespace

std::optional<std::string> attempt(const std::function<void()>& task) {
  try {
    task();
    return std::nullopt;
  } catch (const Error& error) {
    return error.what();
  } catch (const std::exception& error) {
    store_failures.add(error.what());
    return fmt::format("the server's store failed: {}", error.what());
  }
}

int take_store_failures() {
  const std::lock_guard lock(store_failures.mutex);
  return std::exchange(store_failures.uncounted, 0);
}

}  // namespace arena
