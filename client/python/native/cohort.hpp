// Worlds that start their episodes on the same step, and so can share a match of one batch. One
// that ends early drops out, and its ships idle until the others are done.
#pragma once

#include "client/python/native/task.hpp"
#include "common/match/match.hpp"
#include "common/train/evaluation.hpp"

namespace arena::python {

// What the last step or restart gave, with a row for each world.
struct Results {
  enum Success : std::int8_t { kNoGoal = -1, kFailed, kSucceeded };

  Results(std::size_t worlds, std::size_t inputs);

  std::vector<float> observations;
  std::vector<float> rewards;
  std::vector<float> scores;
  std::vector<std::uint8_t> terminated;
  std::vector<std::uint8_t> truncated;
  std::vector<std::int8_t> successes;  // set when an episode ends
};

class Cohort {
 public:
  struct Member {
    int row;  // in the actions and the results
    std::uint64_t seed;
  };

  // Writes the first observations and scores.
  Cohort(const Task& task, Pairing pairing, std::span<const Member> members, Results& results);

  // Holds each world's row of `actions` for one decision.
  void step(const float* actions, Results& results);
  void drop(int world) { flying_ &= ~(ShipSet{1} << world); }
  bool flying() const { return flying_ != 0; }

  Match& match() { return match_; }
  int ship(int world) const { return seat_ * worlds_ + world; }

 private:
  void fly(const float* actions);
  void observe(Results& results) const;
  void reward(Results& results);
  ShipSet ended();

  const Task& task_;
  int worlds_;
  int seat_;
  Match match_;
  ShipSet flying_;
  std::array<int, kBatchShips> rows_{};
  std::array<float, kBatchShips> fitness_{};
};

}  // namespace arena::python
