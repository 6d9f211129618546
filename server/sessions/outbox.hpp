// What one session has yet to send: one write in flight, and a bounded backlog behind it.
#pragma once

#include <list>

#include "common/net/link.hpp"
#include "server/metrics.hpp"

namespace arena {

class Outbox {
 public:
  // A frame may be dropped if the peer falls behind.
  enum class Kind { message, frame };

  Outbox(net::Link& link, Metrics& metrics) : link_(link), metrics_(metrics) {}

  void push(net::Bytes bytes, Kind kind);
  void on_sent();
  void drop_frames();

  bool idle() const { return !writing_; }
  std::uint64_t writes_finished() const { return writes_finished_; }
  bool backlogged() const;
  // Too many messages that can't be dropped: the peer asks without reading.
  bool overflowing() const;

 private:
  struct Waiting {
    net::Bytes bytes;
    Kind kind;
  };

  void write(const net::Bytes& bytes);

  net::Link& link_;
  Metrics& metrics_;
  std::list<Waiting> waiting_;  // nearly always empty, which a list does for free
  std::size_t frames_ = 0;
  std::size_t frame_bytes_ = 0;
  std::size_t message_bytes_ = 0;
  bool writing_ = false;
  std::uint64_t writes_finished_ = 0;
};

}  // namespace arena
