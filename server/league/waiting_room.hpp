// Counts the league requests that wait for the office, so that no account takes all the places.
#pragma once

#include <map>
#include <mutex>

#include "server/accounts.hpp"

namespace arena {

// Any thread may use it.
class WaitingRoom {
 public:
  // Throws if there is no place.
  void enter(OwnerId account, std::size_t bytes);
  void leave(OwnerId account, std::size_t bytes);

 private:
  struct Load {
    int requests = 0;
    std::size_t bytes = 0;
  };

  std::mutex mutex_;
  Load all_;
  std::map<OwnerId, Load> by_account_;
};

}  // namespace arena
