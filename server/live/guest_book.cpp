#include "server/live/guest_book.hpp"

#include <set>

namespace arena {
namespace {

constexpr std::int64_t kRewriteMs = 5000;

}  // namespace

void GuestBook::work(std::int64_t now_ms, Replies& released) {
  if (under_way(writing_)) return;
  if (const auto failure = failure_of(writing_)) {
    for (auto& [session, reply] : being_written_)
      reply.set_refusal("it is done, but a restart would undo it: " + *failure);
    written_revision_.reset();
    retry_ms_ = now_ms + kRewriteMs;
  }
  std::ranges::move(std::exchange(being_written_, {}), std::back_inserter(released));
  if (!unwritten_.empty() ||
      (written_revision_ != guests_.launches_revision() && now_ms >= retry_ms_)) {
    start_writing();
  }
}

std::optional<std::string> GuestBook::write_now() {
  start_writing();
  return failure_of(writing_);
}

void GuestBook::start_writing() {
  Launches launches;
  for (const Guest& guest : guests_.all()) {
    if (guest.driver != 0) continue;
    *launches.list.add_guests() = saved_guest(guest);
    launches.pilots.push_back(guest.encoded);
  }
  writing_ = shelf_.put_launches(std::move(launches));
  written_revision_ = guests_.launches_revision();
  being_written_ = std::exchange(unwritten_, {});
}

proto::Checkpoint::Guest saved_guest(const Guest& guest) {
  proto::Checkpoint::Guest saved;
  saved.set_name(guest.name);
  saved.set_ships(guest.ships);
  saved.set_owner(guest.owner);
  saved.set_entry(guest.entry);
  saved.set_hidden(guest.hidden);
  saved.set_by_hand(guest.driver != 0);
  saved.set_serial(guest.serial);
  saved.set_learning(guest.learning);
  return saved;
}

Guest restored_guest(const proto::Checkpoint::Guest& saved,
                     std::shared_ptr<const std::string> pilot) {
  return {.name = saved.name(),
          .ships = static_cast<int>(saved.ships()),
          .file = decode_pilot(*pilot),
          .owner = saved.owner(),
          .entry = saved.entry(),
          .hidden = saved.hidden(),
          .serial = saved.serial(),
          .learning = saved.learning(),
          .encoded = std::move(pilot)};
}

void catch_up(Guests& guests, const Launches& launches) {
  std::map<std::int64_t, const proto::Checkpoint::Guest*> listed;
  for (const auto& saved : launches.list.guests()) listed[saved.serial()] = &saved;
  guests.remove_if([&](const Guest& guest) { return !listed.contains(guest.serial); });
  std::set<std::int64_t> present;
  guests.update([&](Guest& guest) {
    present.insert(guest.serial);
    guest.name = listed[guest.serial]->name();
    guest.hidden = listed[guest.serial]->hidden();
  });
  for (std::size_t index = 0; const auto& saved : launches.list.guests()) {
    const auto& pilot = launches.pilots[index++];
    if (!present.contains(saved.serial())) guests.restore(restored_guest(saved, pilot));
  }
}

}  // namespace arena
