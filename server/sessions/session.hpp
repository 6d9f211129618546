// One client: its handshake, its rate of requests and its place in a stream.
#pragma once

#include "common/net/loop.hpp"
#include "server/sessions/feed.hpp"
#include "server/sessions/outbox.hpp"

namespace arena {

class Hub;

class Session final : net::Link::Listener {
 public:
  Session(Hub& hub, SessionId id, std::shared_ptr<net::Link> link);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  void send(const net::Bytes& message);
  void reply(proto::Reply reply);
  void close(const std::string& reason);

  void watch(int arena, bool compact, std::optional<Region> view);
  // Throws unless it gets compact frames.
  void look_at(Region view);
  void follow(std::optional<int> ship) { lens_.followed = ship; }
  const net::Link& link() const { return *link_; }
  // Sends the watched arena's newest scene, if the peer is ready for it.
  void show_scene();
  // Closes a session that has missed a deadline.
  void patrol();
  // Closes a session whose invite has stopped working.
  void check_account();
  // Counts as so many requests. Throws if they are over the limit.
  void spend_requests(int count);
  // Counts a request to place or move a target. Throws if it has been kicked for that.
  void note_target(int arena);
  // Notes the arena in which it flies a ship by hand, and leaves the one before.
  void set_seat(std::optional<int> arena);

  SessionId id() const { return id_; }
  bool welcomed() const { return account_.has_value(); }
  const Account& account() const { return *account_; }
  std::optional<int> watched() const { return watched_; }
  std::optional<int> followed() const { return lens_.followed; }
  std::string address() const { return link_->peer(); }
  net::Clock::time_point opened() const { return opened_; }
  std::int64_t target_requests() const { return target_requests_; }
  const std::set<int>& targeted_arenas() const { return targeted_arenas_; }

 private:
  void on_message(std::string_view bytes) override;
  void on_sent() override;
  void on_closed(const std::string& reason) override;

  void greet(const proto::ClientMessage& message);

  void start_stream(Feed& feed);
  // Returns its size.
  std::size_t send_frame(Feed& feed, bool keyframe);
  void send_inspection(const Feed& feed, std::size_t frame_bytes);
  void drop(const std::string& reason);

  Hub& hub_;
  SessionId id_;
  std::shared_ptr<net::Link> link_;
  Outbox outbox_;
  net::Clock::time_point opened_;
  net::Clock::time_point last_progress_;
  std::uint64_t writes_seen_ = 0;
  std::string token_digest_;
  std::optional<Account> account_;
  bool closing_ = false;
  // Each request moves this on; it may run ahead of the clock by one burst.
  net::Clock::time_point requests_paid_until_;
  net::Clock::time_point muted_until_;
  std::int64_t target_requests_ = 0;
  std::set<int> targeted_arenas_;

  std::optional<int> watched_;
  bool compact_ = false;
  Lens lens_;
  net::Clock::time_point inspected_;
  std::optional<int> seat_;
  net::Bytes stage_sent_;
  std::optional<net::Clock::time_point> behind_since_;
};

}  // namespace arena
