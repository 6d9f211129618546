// The server's sessions against virtual peers, with no socket and no real clock.
#pragma once

#include <spdlog/spdlog.h>

#include "client/connection/client.hpp"
#include "common/core/limits.hpp"
#include "common/net/secrets.hpp"
#include "server/sessions/hub.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace arena::test {

struct Peer final : net::Link {
  void start(Listener& given, std::size_t) override { listener = &given; }
  void set_max_message_bytes(std::size_t) override {}
  void send(net::Bytes message) override {
    EXPECT_FALSE(in_flight) << "two writes at once";
    in_flight = std::move(message);
  }
  void close(const std::string& reason) override { closed = reason; }
  void abandon() override { listener = nullptr; }
  bool secure() const override { return over_tls; }
  std::string peer() const override { return address; }

  void say(const proto::ClientMessage& message) const {
    listener->on_message(message.SerializeAsString());
  }

  // Decoding throws on any gap or damage.
  int read(int most = 10'000) {
    int count = 0;
    for (; in_flight && count < most; ++count) {
      proto::ServerMessage message;
      EXPECT_TRUE(message.ParseFromString(*std::exchange(in_flight, nullptr)));
      if (on_message) on_message(message);
      if (message.has_welcome()) id = message.welcome().session();
      if (message.has_reply()) reply = message.reply();
      if (message.has_frame()) {
        keyframes += message.frame().base() == 0 ? 1 : 0;
        ++frames;
        decoder.decode(message.frame());
        if (on_scene) on_scene(decoder.sight());
      }
      listener->on_sent();
    }
    return count;
  }

  std::string address = "192.0.2.1";
  bool over_tls = false;
  Listener* listener = nullptr;
  SessionId id = 0;
  net::Bytes in_flight;
  std::optional<std::string> closed;
  proto::Reply reply;  // the last
  SightDecoder decoder;
  std::function<void(const proto::ServerMessage&)> on_message;
  std::function<void(const Sight&)> on_scene;
  int frames = 0;
  int keyframes = 0;
};

inline proto::ClientMessage hello(std::uint32_t version = kProtocolVersion) {
  proto::ClientMessage message;
  message.mutable_hello()->set_version(version);
  return message;
}

inline proto::ClientMessage watch_plainly() {
  proto::ClientMessage message;
  message.mutable_watch();
  return message;
}

inline proto::ClientMessage target_at(float x, float y) {
  proto::ClientMessage message;
  message.mutable_place_target()->set_x(x);
  message.mutable_place_target()->set_y(y);
  return message;
}

struct VirtualServer {
  explicit VirtualServer(const std::vector<ArenaSettings>& settings)
      : arenas(settings, league.vault(true)) {
    spdlog::set_level(spdlog::level::warn);
    league.start(arenas);
  }
  ~VirtualServer() { league.finish(); }

  std::shared_ptr<Peer> connect() {
    auto peer = std::make_shared<Peer>();
    hub.admit(peer);
    return peer;
  }

  std::shared_ptr<Peer> spectator(const proto::ClientMessage& watch = watch_request("")) {
    auto peer = connect();
    peer->say(hello());
    peer->say(watch);
    return peer;
  }

  void step(int scenes = 1, Peer* reader = nullptr) {
    for (int scene = 0; scene < scenes; ++scene) {
      time_ms += 50;
      loop.poll();
      hub.keep_time(net::Clock::time_point(std::chrono::milliseconds(time_ms)));
      hub.deliver(arenas.step(time_ms, [] { return true; }));
      if (reader) reader->read();
    }
  }

  TempFolder temp;
  DataFolder folder{temp.path()};
  Metrics metrics;
  Accounts accounts;
  std::string host_token = net::new_token();
  net::Loop loop;  // carries the league's replies
  League league{folder, {{}, host_token}, accounts, metrics};
  Arenas arenas;
  Hub hub{arenas, league, accounts, metrics, [this](auto task) { loop.post(std::move(task)); }, {}};
  std::int64_t time_ms = 0;
};

class Rig : public testing::Test, protected VirtualServer {
 protected:
  explicit Rig(int ships = 20) : VirtualServer({{.seed = 1, .ships = ships, .learner = "quick"}}) {}
};

}  // namespace arena::test
