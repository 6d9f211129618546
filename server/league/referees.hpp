// The background threads that play matches. There is one for each kind of work, so that a long
// tournament holds up neither the ladder nor a challenge.
#pragma once

#include <array>
#include <atomic>
#include <optional>
#include <string>

#include "server/league/attempt.hpp"
#include "server/league/worker.hpp"

namespace arena {

// With more weights than this, a pilot's net takes most of a match's time.
inline constexpr int kSlowWeights = 20'000;

class Referees {
 public:
  enum Desk { kLadder, kSlowLadder, kRequests, kSpectators, kSlowRequests, kEvents, kDesks };
  using Task = std::function<void()>;

  // `office` is the thread that owns the database.
  explicit Referees(Worker& office);
  ~Referees() { finish(); }

  // `play` runs in the background and returns what to do with its result, which runs in the office.
  // If either throws, `failed` gets the reason, also in the office.
  void run(Desk desk, Worker::Lane lane, std::function<Task()> play,
           std::function<void(const std::string&)> failed);
  // Throws once the server is shutting down. For long work to call now and then.
  void check_running() const;
  // Gives up all work that hasn't ended.
  void finish();

 private:
  Worker& office_;
  std::atomic<bool> stopping_ = false;
  std::array<Worker, kDesks> desks_;
};

}  // namespace arena
