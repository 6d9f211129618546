#include "server/league/waiting_room.hpp"

#include "common/core/error.hpp"
#include "common/core/limits.hpp"

namespace arena {

void WaitingRoom::enter(OwnerId account, std::size_t bytes) {
  const auto check = [bytes](const Load& load, Load most, std::string_view whose) {
    if (load.requests < most.requests && load.bytes + bytes <= most.bytes) return;
    throw Error("the server is busy, with its limit of {} requests or {} MB waiting {}; try again",
                most.requests, most.bytes >> 20, whose);
  };
  const std::lock_guard lock(mutex_);
  Load& own = by_account_[account];
  if (account == kNobody) {
    check(own, {limits::kLeagueRequestsOfSpectators, limits::kLeagueBytesPerEntrant},
          "for spectators");
  } else if (account != kHostOwner) {
    check(own, {limits::kLeagueRequestsPerEntrant, limits::kLeagueBytesPerEntrant},
          "for one entrant");
  }
  // The host can always get in to revoke whoever fills it.
  check(account == kHostOwner ? own : all_,
        {limits::kQueuedLeagueRequests, limits::kQueuedLeagueBytes}, "in all");
  for (Load* load : {&own, &all_}) *load = {load->requests + 1, load->bytes + bytes};
}

void WaitingRoom::leave(OwnerId account, std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  for (Load* load : {&by_account_[account], &all_})
    *load = {load->requests - 1, load->bytes - bytes};
}

}  // namespace arena
