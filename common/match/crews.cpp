#include "common/match/crews.hpp"

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/match/threads.hpp"

namespace arena {
namespace {

Nets nets_of(const Squad& squad) {
  if (squad.teachable) return Nets::teachable;
  const bool one_net = squad.pilots->size() == 1 && !squad.pilots->front().weights.empty();
  return one_net ? Nets::shared : Nets::fixed;
}

}  // namespace

void Crews::post(const Squad& squad, int index, const Channels& channels) {
  if (squad.ships > limits::kShipsPerArena - ships_) {
    throw Error("an arena holds at most {} ships", limits::kShipsPerArena);
  }
  PagePool pool;
  for (int posted = 0; posted < squad.ships;) {
    const int slot = ships_ % kBatchShips;
    const int count = std::min(squad.ships - posted, kBatchShips - slot);
    Crew crew(squad.design(), nets_of(squad), channels, slot, count, pool);
    crew.set_learners(squad.learning ? first_slots(count) : 0);
    if (slot == 0) batches_.emplace_back();
    batches_.back().push_back({std::move(crew), index, posted, ships_});
    posted += count;
    ships_ += count;
  }
}

void Crews::dismiss_from(int squad) {
  while (!batches_.empty() && batches_.back().back().squad >= squad) {
    ships_ = batches_.back().back().first_ship;
    batches_.back().pop_back();
    if (batches_.back().empty()) batches_.pop_back();
  }
}

void Crews::for_each_posting(const std::function<void(Posting&)>& visit) {
  for_each_parallel(batches(),
                    [&](int batch) { std::ranges::for_each(batches_[batch], std::cref(visit)); });
}

void Crews::check_ship(int ship) const {
  if (ship < 0 || ship >= ships_) {
    throw Error("there is no ship {}; ids go from 0 to {}", ship, ships_ - 1);
  }
}

const Posting& Crews::posting_of(int ship) const {
  check_ship(ship);
  const std::vector<Posting>& batch = batches_[ship / kBatchShips];
  return std::ranges::upper_bound(batch, ship, {}, &Posting::first_ship)[-1];
}

Posting& Crews::posting_of(int ship) {
  return const_cast<Posting&>(std::as_const(*this).posting_of(ship));
}

}  // namespace arena
