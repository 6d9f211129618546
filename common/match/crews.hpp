// Which crew flies which ships of a match.
#pragma once

#include <functional>
#include <vector>

#include "common/match/squad.hpp"
#include "common/pilot/crew.hpp"

namespace arena {

// A crew, and which ships of which squad it flies.
struct Posting {
  Crew crew;
  int squad;
  int first_in_squad;
  int first_ship;
};

class Crews {
 public:
  // Gives a squad the next free slots, as one crew in each batch that it touches. Its nets are left
  // at zero. Throws, and changes nothing, if there is no room.
  void post(const Squad& squad, int index, const Channels& channels);
  // Takes out this squad and all after it.
  void dismiss_from(int squad);

  int ships() const { return ships_; }
  int batches() const { return static_cast<int>(batches_.size()); }
  Batch batch(int index) const {
    return {index * kBatchShips, std::min(kBatchShips, ships_ - index * kBatchShips)};
  }
  std::span<Posting> postings(int batch) { return batches_[batch]; }
  std::span<const Posting> postings(int batch) const { return batches_[batch]; }
  // Calls `visit` for every posting, in different batches at once.
  void for_each_posting(const std::function<void(Posting&)>& visit);

  // These throw if there is no such ship.
  void check_ship(int ship) const;
  const Posting& posting_of(int ship) const;
  Posting& posting_of(int ship);

 private:
  int ships_ = 0;
  std::vector<std::vector<Posting>> batches_;
};

}  // namespace arena
