#include "server/league/league.hpp"

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"
#include "common/stock/stock.hpp"
#include "server/league/checkpoints.hpp"

namespace arena {

League::League(const DataFolder& folder, net::Invite host, Accounts& accounts, Metrics& metrics)
    : folder_(folder),
      accounts_(accounts),
      database_(folder.database_file()),
      entrants_(database_, accounts, std::move(host)),
      ladders_(entries_, results_, referees_, metrics) {}

Vault League::vault(bool fresh) {
  return {[this, fresh](const std::string& arena, const std::string& signature) {
            return fresh ? std::nullopt : load_checkpoint(database_, arena, signature);
          },
          [this](Checkpoint checkpoint) {
            // If the disk can't keep up, a newer one of the same arena takes a waiting one's place.
            const std::lock_guard lock(mutex_);
            const std::string arena = checkpoint.arena;
            if (!unsaved_.insert_or_assign(arena, std::move(checkpoint)).second) return;
            office_.post([this, arena] {
              std::unique_lock taking(mutex_);
              const auto newest = unsaved_.extract(arena);
              taking.unlock();
              attempt([&] { store_checkpoint(database_, newest.mapped()); });
            });
          }};
}

void League::start(Arenas& arenas) {
  arenas_ = &arenas;
  fixtures_.emplace(database_, entries_, results_, events_, ladders_, referees_, arenas.show());
  sync_guests();
  ladders_.load();
  office_.post([this] { attempt([this] { ladders_.keep_going(); }); });
}

void League::finish() {
  referees_.finish();
  office_.finish();
}

void League::enqueue(const Account& account, std::size_t bytes, std::function<void()> task,
                     Respond respond) {
  if (waiting_ >= limits::kQueuedLeagueRequests ||
      waiting_bytes_ + bytes > limits::kQueuedLeagueBytes) {
    throw Error("the server is busy, with its limit of requests waiting; try again");
  }
  ++waiting_;
  waiting_bytes_ += bytes;
  office_.post([this, digest = account.token_digest, bytes, task = std::move(task),
                respond = std::move(respond)] {
    const auto failure = attempt([&] {
      accounts_.find(digest);  // it may have been revoked while the request waited
      task();
    });
    if (failure) respond(refusal(*failure));
    --waiting_;
    waiting_bytes_ -= bytes;
  });
}

void League::ask(const Account& account, proto::LeagueRequest request, Respond respond) {
  const std::size_t bytes = request.ByteSizeLong();
  auto task = [this, account, request = std::move(request), respond] {
    serve_league_request(*this, account, request, respond);
  };
  enqueue(account, bytes, std::move(task), std::move(respond));
}

Guest League::make_guest(const Account& account, const proto::Launch& request) {
  Guest guest{.name = request.name(),
              .ships = static_cast<int>(
                  std::clamp<std::uint32_t>(request.ships(), 1, limits::kShipsPerArena)),
              .owner = account.id};
  if (request.has_entered()) {
    const Entry entry = entries_.find(request.entered(), request.game());
    if (!entry.published && !account.controls(entry.owner))
      throw Error("{} is private", in_quotes(entry.name));
    guest.file = decode_pilot(entries_.file(entry.version));
    guest.entry = entry.version;
    guest.hidden = !entry.published;
    if (guest.name.empty()) {
      guest.name = is_stock(entry.name) ? pilot_name(entry.name) : entry.name;
      return guest;
    }
  } else {
    guest.file = decode_pilot(request.pilot());
    guest.hidden = !account.is_host();
  }
  entries_.check_owner(account.id, guest.name);

  return guest;
}

void League::launch(const Account& account, proto::Launch request, int arena, Asker asker,
                    Respond respond) {
  const std::size_t bytes = request.ByteSizeLong();
  enqueue(
      account, bytes,
      [this, account, request = std::move(request), arena, asker] {
        arenas_->submit({arena, asker,
                         [guest = make_guest(account, request), learning = request.learning()](
                             LiveArena& live, proto::Reply& reply) {
                           live.guests().launch(guest, learning);
                           reply.set_ship(live.match().ships() - guest.ships);
                         }});
      },
      std::move(respond));
}

// Launched ships follow what has become of their owners and pilots, also across a crash.
void League::sync_guests() {
  struct Source {
    OwnerId owner;
    bool published;
  };
  struct Facts {
    bool may_stay(const Guest& guest) const {
      if (!owners.contains(guest.owner)) return false;
      if (guest.entry == 0) return true;
      const auto source = sources.find(guest.entry);
      return source != sources.end() && (source->second.published || guest.owner == kHostOwner ||
                                         guest.owner == source->second.owner);
    }
    std::set<OwnerId> owners{kHostOwner};
    std::map<Id, Source> sources;  // by version
  };
  const auto facts = std::make_shared<Facts>();
  for (auto row = database_.query("SELECT id FROM entrants WHERE token_digest NOT NULL");
       row.executeStep();) {
    facts->owners.insert(row.getColumn(0).getInt64());
  }
  auto row = database_.query(
      "SELECT v.id, owner, published AND v.id = version FROM versions v JOIN entries e ON e.id = "
      "pilot");
  while (row.executeStep()) {
    facts->sources[row.getColumn(0).getInt64()] = {row.getColumn(1).getInt64(),
                                                   row.getColumn(2).getInt() != 0};
  }
  arenas_->for_all_guests([facts](Guests& guests) {
    guests.remove_if([&](const Guest& guest) { return !facts->may_stay(guest); });
    guests.update([&](Guest& guest) {
      if (guest.entry != 0) guest.hidden = !facts->sources.at(guest.entry).published;
    });
  });
}

void League::upkeep(bool show_is_watched) {
  if (upkeep_waiting_.exchange(true)) return;
  office_.post([this, show_is_watched] {
    upkeep_waiting_ = false;
    attempt([&] {
      ladders_.keep_going();
      fixtures_->start_due_contests();
      if (show_is_watched) fixtures_->fill_show();
    });
  });
}

}  // namespace arena
