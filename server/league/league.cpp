#include "server/league/league.hpp"

#include <spdlog/spdlog.h>

#include "common/core/error.hpp"
#include "common/core/limits.hpp"
#include "common/core/text.hpp"
#include "common/stock/stock.hpp"
#include "server/league/backup.hpp"

namespace arena {
namespace {

constexpr std::chrono::minutes kAbandonedBackupTime{10};

// What has become of the versions that launched ships may have come from.
class Sources {
 public:
  // Of one pilot, or with 0 of all.
  Sources(Database& database, Id pilot) {
    auto row = database.query(
        "SELECT v.id, owner, published AND v.id = version FROM entries e JOIN versions v ON e.id = "
        "pilot WHERE e.id BETWEEN ? AND ?",
        pilot, pilot == 0 ? INT64_MAX : pilot);
    while (row.executeStep()) {
      by_version_[row.getColumn(0).getInt64()] = {row.getColumn(1).getInt64(),
                                                  row.getColumn(2).getInt() != 0};
    }
  }

  bool has(const Guest& guest) const { return by_version_.contains(guest.entry); }

  // Other people's copies of a pilot leave once it is private.
  void apply_to(Guests& guests) const {
    guests.remove_if([this](const Guest& guest) {
      if (!has(guest)) return false;
      const Source& source = by_version_.at(guest.entry);
      return !source.published && guest.owner != kHostOwner && guest.owner != source.owner;
    });
    guests.update([this](Guest& guest) {
      if (has(guest)) guest.hidden = !by_version_.at(guest.entry).published;
    });
  }

 private:
  struct Source {
    OwnerId owner;
    bool published;
  };

  std::map<Id, Source> by_version_;
};

}  // namespace

League::League(const DataFolder& folder, net::Invite host, Accounts& accounts, Metrics& metrics)
    : folder_(folder),
      accounts_(accounts),
      metrics_(metrics),
      database_(folder.database_file()),
      entrants_(database_, accounts, std::move(host)),
      ladders_(entries_, results_, referees_, metrics) {
  discard_backup_draft(folder);
}

Vault League::vault(bool fresh) {
  return [this, fresh](const std::string& arena, const std::string& signature) {
    return shelves_.open(arena, signature, fresh);
  };
}

void League::start(Arenas& arenas) {
  arenas_ = &arenas;
  fixtures_.emplace(database_, entries_, results_, events_, ladders_, referees_, arenas.show());
  shelves_.forget_deleted_entrants();  // a crash may have come before an arena was rewritten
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
  waiting_.enter(account.id, bytes);
  office_.post(
      [this, account, bytes, task = std::move(task), respond = std::move(respond)] {
        const auto failure = attempt([&] {
          accounts_.find(account.token_digest);  // it may have been revoked while it waited
          task();
        });
        if (failure) respond(refusal(*failure));
        waiting_.leave(account.id, bytes);
      },
      account.id);
}

void League::ask(const Account& account, proto::LeagueRequest request, Respond respond) {
  // Two bytes of a message can make a name.
  const std::size_t bytes = request.ByteSizeLong() + request.names_size() * sizeof(std::string);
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
    guest.file = entries_.pilot(entry.version);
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
        Guest made = make_guest(account, request);
        made.file.origin = {};
        made.encoded = std::make_shared<const std::string>(encode_pilot(made.file));
        if (!database_.has_room(made.encoded->size())) throw disk_is_full();
        arenas_->submit({arena, asker,
                         [guest = std::move(made), learning = request.learning()](
                             LiveArena& live, proto::Reply& reply) {
                           live.guests().launch(guest, learning);
                           reply.set_ship(live.match().ships() - guest.ships);
                         }});
      },
      std::move(respond));
}

// Launched ships follow what has become of their owners and pilots, also across a crash.
void League::sync_guests() {
  const auto owners = std::make_shared<std::set<OwnerId>>(std::set{kHostOwner});
  for (auto row = database_.query("SELECT id FROM entrants WHERE token_digest NOT NULL");
       row.executeStep();) {
    owners->insert(row.getColumn(0).getInt64());
  }
  arenas_->for_all_guests(
      [owners, sources = std::make_shared<const Sources>(database_, 0)](Guests& guests) {
        guests.remove_if([&](const Guest& guest) {
          return !owners->contains(guest.owner) || (guest.entry != 0 && !sources->has(guest));
        });
        sources->apply_to(guests);
      });
}

void League::sync_guests_of(const Entry& entry) {
  arenas_->for_all_guests([sources = std::make_shared<const Sources>(database_, entry.id)](
                              Guests& guests) { sources->apply_to(guests); });
}

void League::upkeep(bool show_is_watched) {
  if (upkeep_waiting_.exchange(true)) return;
  office_.post([this, show_is_watched] {
    upkeep_waiting_ = false;
    attempt([this] { watch_disk(); });
    attempt([this] { shelves_.sweep(); });
    attempt([this] { ladders_.keep_going(); });
    attempt([this] { fixtures_->start_due_contests(); });
    if (show_is_watched) attempt([this] { fixtures_->fill_show(); });
    ladders_.publish();
    metrics_.store_failures.Increment(take_store_failures());
  });
}

void League::watch_disk() {
  if (backup_asked_ && std::chrono::steady_clock::now() - *backup_asked_ > kAbandonedBackupTime) {
    backup_asked_.reset();
    discard_backup_draft(folder_);
  }
  const std::int64_t room = database_.room();
  metrics_.disk_room_bytes.Set(static_cast<double>(room));
  metrics_.database_bytes.Set(static_cast<double>(database_.bytes()));
  // Far enough apart that a checkpoint coming and going doesn't fill the log.
  if (room < limits::kFreeDiskBytes && !std::exchange(short_of_room_, true)) {
    spdlog::warn("the disk has only {} MB free, so uploads, launches and challenges are refused",
                 room >> 20);
  } else if (room > 2 * limits::kFreeDiskBytes && std::exchange(short_of_room_, false)) {
    spdlog::info("the disk has room again");
  }
}

}  // namespace arena
