// Worlds that share a match of one batch. One whose episode ends drops out, and its ships idle
// until another world takes its place.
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

  // Writes the first observations and scores. Places beyond the members' stay vacant.
  Cohort(const Task& task, Pairing pairing, std::span<const Member> members, int places,
         Results& results);

  // Starts a member's episode in a vacant place and returns that, if the match allows it just now.
  std::optional<int> admit(Member member, Results& results);
  // Writes the first observations of those admitted since the last call.
  void welcome(Results& results);

  // Holds each world's row of `actions` for one decision.
  void step(const float* actions, Results& results);
  // Ends the episode of `row`, unless its place has already gone to another.
  void release(int world, int row) {
    if (rows_[world] == row) drop(world);
  }
  bool flying() const { return flying_ != 0; }
  Pairing pairing() const { return pairing_; }

  Match& match() { return match_; }
  int ship(int world) const { return pairing_.seat * worlds_ + world; }

 private:
  void drop(int world) { flying_ &= ~(ShipSet{1} << world); }
  void seat(int world, int row, Results& results);
  void fly(const float* actions);
  void observe(ShipSet worlds, Results& results) const;

  const Task& task_;
  int worlds_;
  Pairing pairing_;
  Match match_;
  ShipSet flying_ = 0;
  ShipSet newcomers_ = 0;
  Tick latest_start_ = 0;
  std::array<Tick, kBatchShips> starts_{};
  std::array<int, kBatchShips> rows_{};
  std::array<float, kBatchShips> fitness_{};
};

}  // namespace arena::python
