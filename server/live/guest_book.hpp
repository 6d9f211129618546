// Stores which pilots are launched into an arena as soon as that changes, and holds back the reply
// to a launch or a recall until then. A checkpoint may be minutes away.
#pragma once

#include "server/live/guests.hpp"
#include "server/live/shelf.hpp"

namespace arena {

using Replies = std::vector<std::pair<SessionId, proto::Reply>>;

class GuestBook {
 public:
  GuestBook(const Guests& guests, Shelf& shelf) : guests_(guests), shelf_(shelf) {}

  void hold(SessionId session, proto::Reply reply) {
    unwritten_.emplace_back(session, std::move(reply));
  }
  // Call once a step. Adds the replies that may now be sent.
  void work(std::int64_t now_ms, Replies& released);
  // Stores it, or returns why it couldn't.
  std::optional<std::string> write_now();

 private:
  void start_writing();

  const Guests& guests_;
  Shelf& shelf_;
  Writing writing_;
  std::optional<int> written_revision_;
  std::int64_t retry_ms_ = 0;
  Replies being_written_;
  Replies unwritten_;
};

// All but the pilot.
proto::Checkpoint::Guest saved_guest(const Guest& guest);
Guest restored_guest(const proto::Checkpoint::Guest& saved,
                     std::shared_ptr<const std::string> pilot);

// Repeats the launches and recalls that came after the checkpoint that `guests` are from.
void catch_up(Guests& guests, const Launches& launches);

}  // namespace arena
