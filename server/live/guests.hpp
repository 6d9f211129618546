// The ships that people add to a live arena: launched pilots, and ships flown by hand. They follow
// the arena's own squads in the match.
#pragma once

#include "common/match/match.hpp"
#include "server/accounts.hpp"

namespace arena {

using SessionId = std::uint32_t;

struct Guest {
  std::string name;
  int ships = 1;
  PilotFile file;
  OwnerId owner = kHostOwner;
  std::int64_t entry = 0;  // the version of a submitted pilot that it came from, if any
  bool hidden = false;     // its net is for its owner and the host alone
  SessionId driver = 0;
  std::int64_t steered_ms = 0;
  std::int64_t serial = 0;                     // the arena gives each guest its own
  bool learning = false;                       // at its launch
  std::shared_ptr<const std::string> encoded;  // `file`; the arena makes it if need be
};

class Guests {
 public:
  explicit Guests(Match& match)
      : match_(match), first_squad_(static_cast<int>(match.spec().squads.size())) {}

  // Takes the place of the owner's guest of the same name, if there is one.
  void launch(Guest guest, bool learning);
  // As it was when it was stored, whatever the limits and the other guests are now.
  void restore(Guest guest);
  void recall(const std::string& name, const Account& account);
  void remove_if(const std::function<bool(const Guest&)>& leaves);
  // For changes that leave its ships and pilot as they are.
  void update(const std::function<void(Guest&)>& change);

  void board(SessionId session, const Account& account, std::int64_t now_ms);
  void steer(SessionId session, std::vector<float> actions, std::int64_t now_ms);
  void free_silent_seats(std::int64_t now_ms);

  const std::vector<Guest>& all() const { return guests_; }
  // None for the arena's own ships.
  const Guest* of_ship(int ship) const;
  int arenas_own_ships() const {
    return guests_.empty() ? match_.ships() : first_ship(guests_.front());
  }
  // Changes whenever the stage should.
  int revision() const { return revision_; }
  // The same, but for ships flown by hand.
  int launches_revision() const { return launches_revision_; }

 private:
  void check_room(const Guest& guest, const Squad& squad) const;
  void add(Guest guest, Squad squad);
  void note_change(const Guest& guest);
  int first_ship(const Guest& guest) const;

  Match& match_;
  int first_squad_;
  std::vector<Guest> guests_;
  int revision_ = 0;
  int launches_revision_ = 0;
  std::int64_t last_serial_ = 0;
};

}  // namespace arena
