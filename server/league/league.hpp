// Everything that the server remembers, on the one thread that owns its database: the office. The
// other threads reach it through `ask`.
#pragma once

#include "server/data_folder.hpp"
#include "server/league/entrants.hpp"
#include "server/league/fixtures.hpp"
#include "server/league/shelves.hpp"
#include "server/league/waiting_room.hpp"
#include "server/live/arenas.hpp"

namespace arena {

class League {
 public:
  League(const DataFolder& folder, net::Invite host, Accounts& accounts, Metrics& metrics);
  ~League() { finish(); }

  // The vault is for use before `start`.
  Vault vault(bool fresh);
  // `arenas` must outlive `finish`.
  void start(Arenas& arenas);
  // Stores what is waiting and ends its threads.
  void finish();

  // The rest may be called from any thread. These two throw if too much is waiting; otherwise
  // `respond` is called once, from the office, unless the request goes on to an arena.
  void ask(const Account& account, proto::LeagueRequest request, Respond respond);
  void launch(const Account& account, proto::Launch request, int arena, Asker asker,
              Respond respond);
  // Call about once a second.
  void upkeep(bool show_is_watched);
  std::shared_ptr<const proto::Table> standings(const GameInfo& game) const {
    return ladders_.standings(game);
  }

 private:
  friend struct LeagueDesk;

  void enqueue(const Account& account, std::size_t bytes, std::function<void()> task,
               Respond respond);
  Guest make_guest(const Account& account, const proto::Launch& request);
  void sync_guests();
  void sync_guests_of(const Entry& entry);
  void watch_disk();

  const DataFolder& folder_;
  const Accounts& accounts_;
  Metrics& metrics_;
  std::string backup_name_;
  std::optional<std::chrono::steady_clock::time_point> backup_asked_;
  bool short_of_room_ = false;
  Database database_;
  Entrants entrants_;
  Entries entries_{database_};
  Results results_{database_};
  Events events_{database_, entries_};
  Arenas* arenas_ = nullptr;
  WaitingRoom waiting_;
  std::atomic<bool> upkeep_waiting_ = false;
  Worker office_;
  Shelves shelves_{database_, office_, metrics_};
  Referees referees_{office_};
  Ladders ladders_;
  std::optional<Fixtures> fixtures_;
};

// Carries out a request in the office. Throws to refuse.
void serve_league_request(League& league, const Account& account,
                          const proto::LeagueRequest& request, const Respond& respond);

}  // namespace arena
