// The background threads that play matches. There is one for each kind of work, so that a long
// tournament holds up neither the ladder nor a challenge.
#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <string>

#include "server/league/worker.hpp"

namespace arena {

class Referees {
 public:
  enum Desk { kLadder, kRequests, kSpectators, kEvents, kDesks };
  using Task = std::function<void()>;

  // `office` is the thread that owns the database.
  explicit Referees(Worker& office);
  ~Referees() { finish(); }

  // `play` runs in the background and returns what to do with its result, which runs in the office.
  // If either throws, `failed` gets the reason, also in the office.
  void run(Desk desk, std::function<Task()> play, std::function<void(const std::string&)> failed);
  // Throws once the server is shutting down. For long work to call now and then.
  void check_running() const;
  // Gives up all work that hasn't ended.
  void finish();

 private:
  Worker& office_;
  std::atomic<bool> stopping_ = false;
  std::array<Worker, kDesks> desks_;
};

// Runs `task`, and returns why it failed, if it did. The log gets failures that aren't a user's.
std::optional<std::string> attempt(const std::function<void()>& task);

}  // namespace arena
