// One session with a server: the handshake, requests with their replies, and decoded frames.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "client/connection/destination.hpp"
#include "common/net/link.hpp"
#include "common/net/loop.hpp"
#include "common/sim/stage.hpp"
#include "common/wire/sight_decoder.hpp"
#include "proto/session.pb.h"

namespace arena {

// Both are for compact frames. With no view, those hold every ship.
proto::ClientMessage watch_request(const std::string& arena, std::optional<Region> view = {});
proto::ClientMessage view_request(Region view);

class Client : net::Link::Listener {
 public:
  // All are optional and are called from the loop. None may destroy the client.
  struct Events {
    std::function<void(const proto::Welcome&)> welcome;
    std::function<void(const proto::ArenaList&)> arenas;
    // Scenes that follow are of exactly this stage's ships, dials and shapes.
    std::function<void(const Stage&)> stage;
    std::function<void(const Sight&)> scene;
    // As the server sent it: check sizes, and pass its text through `printable`.
    std::function<void(const proto::Inspection&)> inspection;
    // The last event, also when connecting failed. To reconnect, make a new client.
    std::function<void(const std::string& reason)> closed;
  };
  using OnReply = std::function<void(const proto::Reply&)>;

  struct Traffic {
    std::uint64_t bytes = 0;  // of whole messages
    std::uint64_t frames = 0;
    std::uint64_t resyncs = 0;  // keyframes that followed a gap
  };

  // Starts connecting.
  Client(net::Loop& loop, const Destination& destination, Events events);
  ~Client();
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  // May be called before the welcome. A request that the session doesn't outlive gets no reply.
  void request(proto::ClientMessage message, OnReply on_reply = {});

  const Traffic& traffic() const { return traffic_; }

 private:
  void on_message(std::string_view bytes) override;
  void on_sent() override;
  void on_closed(const std::string& reason) override;

  void handle(proto::ServerMessage& message);
  void handle_frame(const proto::Frame& frame);
  void send_next();

  Events events_;
  std::shared_ptr<Client*> alive_;  // for the connection attempt, which may outlive the client
  std::shared_ptr<net::Link> link_;
  std::deque<net::Bytes> outbox_;
  bool sending_ = false;
  std::uint32_t last_request_ = 0;
  std::map<std::uint32_t, OnReply> awaited_;
  SightDecoder decoder_;
  Stage stage_;
  bool streaming_ = false;
  Traffic traffic_;
};

}  // namespace arena
