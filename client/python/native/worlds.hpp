// Independent worlds that step together, and start new episodes one by one.
#pragma once

#include <memory>
#include <mutex>

#include "client/python/native/cohort.hpp"

namespace arena::python {

// What spectators would be shown of one world.
struct Shot {
  Stage stage;
  Scene scene;
  int ship = 0;
  // Differs whenever the stage may.
  std::pair<std::uint64_t, int> take;
};

// Any thread may call, and calls take turns.
class Worlds {
 public:
  // Worlds that are to be `filmed` each have a match to themselves.
  Worlds(Task task, int count, int threads, bool filmed);

  // Begins a world's series of episodes anew, from its next restart.
  void seed(int world, std::uint64_t seed);
  // Starts the next episode of each chosen world, and sets its observation and score.
  void restart(std::span<const bool> chosen);
  // `actions` has a row for each world. One whose episode is over stays as it is, with no reward.
  void step(std::span<const float> actions);
  Shot film(int world);

  int count() const { return static_cast<int>(worlds_.size()); }
  const Task& task() const { return task_; }
  const Results& results() const { return results_; }

 private:
  struct World {
    Random seeds{0, Purpose::training};
    int next_episode = 0;  // within a cycle through all seats and opponents
    std::uint64_t seed = 0;
    std::uint64_t starts = 0;
    std::shared_ptr<Cohort> cohort;
    int place = 0;  // in its cohort
  };

  int opponents() const { return std::max(static_cast<int>(task_.opponents.size()), 1); }
  Pairing draw_episode(World& world) const;
  void settle(int row, std::shared_ptr<Cohort> cohort, int place);
  bool take_vacancy(Pairing pairing, Cohort::Member member, std::size_t& next_cohort);
  void launch(Pairing pairing, std::span<const Cohort::Member> members);

  Task task_;
  int threads_;
  std::size_t cohort_size_;
  bool reuses_places_ =
      false;  // without that, episodes of different lengths would splinter cohorts
  std::vector<World> worlds_;
  Results results_;
  std::vector<std::shared_ptr<Cohort>> flying_;
  std::mutex turn_;
};

}  // namespace arena::python
