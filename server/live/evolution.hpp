// A live population: the first ships of a match fly one episode together, then breed.
#pragma once

#include "common/match/match.hpp"
#include "common/train/genome.hpp"

namespace arena {

namespace proto {
class Checkpoint_Evolution;
}

class Evolution {
 public:
  // Gives the match's first squad its first nets.
  explicit Evolution(Match& match);

  // Starts the next generation if this one is over, and says whether it did.
  bool advance(Match& match);
  // For when the host has put the ships back at their starts.
  void restart_episode(const Match& match) { started_ = match.tick(); }

  int generation() const { return generation_; }
  std::string caption() const;
  // The fittest of the last finished generation.
  Pilot champion() const { return genome_.express(population_.front()); }

  void save(proto::Checkpoint_Evolution& saved) const;
  void restore(const proto::Checkpoint_Evolution& saved);

 private:
  void seat(Match& match) const;

  Genome genome_;
  std::vector<Genes> population_;
  int generation_ = 0;
  Tick started_;
  std::optional<float> best_;
};

}  // namespace arena
