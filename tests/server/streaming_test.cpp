// The server's sessions against virtual peers, with no socket and no real clock.

#include <spdlog/spdlog.h>

#include "common/core/limits.hpp"
#include "common/net/secrets.hpp"
#include "server/sessions/hub.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/process.hpp"

namespace arena::test {
namespace {

using testing::HasSubstr;

struct Peer final : net::Link {
  void start(Listener& given, std::size_t) override { listener = &given; }
  void set_max_message_bytes(std::size_t) override {}
  void send(net::Bytes message) override {
    EXPECT_FALSE(in_flight) << "two writes at once";
    in_flight = std::move(message);
  }
  void close(const std::string& reason) override { closed = reason; }
  void abandon() override { listener = nullptr; }
  bool secure() const override { return false; }
  std::string peer() const override { return "virtual"; }

  void say(const proto::ClientMessage& message) const {
    listener->on_message(message.SerializeAsString());
  }

  // Decoding throws on any gap or damage.
  int read(int most = 10'000) {
    int count = 0;
    for (; in_flight && count < most; ++count) {
      proto::ServerMessage message;
      EXPECT_TRUE(message.ParseFromString(*std::exchange(in_flight, nullptr)));
      if (message.has_reply()) refusal = message.reply().refusal();
      if (message.has_frame()) {
        keyframes += message.frame().base() == 0 ? 1 : 0;
        ++frames;
        decoder.decode(message.frame());
        if (on_scene) on_scene(decoder.scene());
      }
      listener->on_sent();
    }
    return count;
  }

  Listener* listener = nullptr;
  net::Bytes in_flight;
  std::optional<std::string> closed;
  std::string refusal;
  FrameDecoder decoder;
  std::function<void(const Scene&)> on_scene;
  int frames = 0;
  int keyframes = 0;
};

proto::ClientMessage hello(std::uint32_t version = kProtocolVersion) {
  proto::ClientMessage message;
  message.mutable_hello()->set_version(version);
  return message;
}

proto::ClientMessage watch_request() {
  proto::ClientMessage message;
  message.mutable_watch();
  return message;
}

proto::ClientMessage target_at(float x, float y) {
  proto::ClientMessage message;
  message.mutable_place_target()->set_x(x);
  message.mutable_place_target()->set_y(y);
  return message;
}

class Streaming : public testing::Test {
 protected:
  Streaming() {
    spdlog::set_level(spdlog::level::warn);
    league.start(arenas);
  }
  ~Streaming() override { league.finish(); }

  std::shared_ptr<Peer> connect() {
    auto peer = std::make_shared<Peer>();
    hub.admit(peer);
    return peer;
  }

  std::shared_ptr<Peer> spectator() {
    auto peer = connect();
    peer->say(hello());
    peer->say(watch_request());
    return peer;
  }

  void step(int scenes = 1, Peer* reader = nullptr) {
    for (int scene = 0; scene < scenes; ++scene) {
      time_ms += 50;
      hub.keep_time(net::Clock::time_point(std::chrono::milliseconds(time_ms)));
      hub.deliver(arenas.step(time_ms, [] { return true; }));
      if (reader) reader->read();
    }
  }

  TempFolder temp;
  DataFolder folder{temp.path()};
  Metrics metrics;
  Accounts accounts;
  League league{folder, {{}, net::new_token()}, accounts, metrics};
  Arenas arenas{{{.seed = 1, .ships = 20, .learner = "quick"}}, league.vault(true)};
  Hub hub{arenas, league, accounts, metrics, [](const auto&) {}, {}};
  std::int64_t time_ms = 0;
};

TEST_F(Streaming, ALateJoinerStartsWithAKeyframeAndFramesAreEncodedOnce) {
  step(30);
  EXPECT_EQ(metrics.frames_encoded.Value(), 0);
  const std::array peers{spectator(), spectator(), spectator()};
  for (int scene = 0; scene < 10; ++scene) {
    step();
    for (const auto& peer : peers) peer->read();
  }
  EXPECT_EQ(metrics.frames_encoded.Value(), 11);
  for (const auto& peer : peers) {
    EXPECT_EQ(peer->frames, 11);
    EXPECT_EQ(peer->keyframes, 1);
    EXPECT_TRUE(peer->decoder.scene() == hub.feed(0).scene());
  }
}

TEST_F(Streaming, AShortHiccupLosesNothing) {
  const auto peer = spectator();
  peer->read();
  step(limits::kBacklogFrames - 2);
  step(1, peer.get());
  EXPECT_EQ(peer->frames, limits::kBacklogFrames);
  EXPECT_EQ(peer->keyframes, 1);
}

TEST_F(Streaming, AStalledPeerHasABoundedBacklogAndThenSkipsToAKeyframe) {
  const auto healthy = spectator();
  const auto stalled = spectator();
  stalled->read();
  step(150, healthy.get());
  EXPECT_LE(stalled->read(), 3);
  EXPECT_FALSE(stalled->closed);
  step(1, healthy.get());
  stalled->read();
  EXPECT_EQ(stalled->keyframes, 2);
  EXPECT_TRUE(stalled->decoder.scene() == hub.feed(0).scene());
  EXPECT_EQ(healthy->frames, 152);
  EXPECT_EQ(healthy->keyframes, 1);
}

TEST_F(Streaming, APeerThatStaysBehindOrNeverGreetsIsClosedWithAReason) {
  const auto stalled = spectator();
  const auto mute = connect();
  step(240);
  EXPECT_THAT(stalled->closed.value_or(""), HasSubstr("too slow"));
  EXPECT_THAT(mute->closed.value_or(""), HasSubstr("no Hello"));
}

TEST_F(Streaming, ABadFirstMessageClosesThatSessionAlone) {
  const auto healthy = spectator();
  proto::ClientMessage with_token = hello();
  with_token.mutable_hello()->set_token("secret");
  const std::string target = target_at(1, 2).SerializeAsString();
  for (const auto& [bytes, words] : std::initializer_list<std::pair<std::string, const char*>>{
           {target.substr(0, target.size() - 1), "truncated"},
           {target, "must be a Hello"},
           {hello(99).SerializeAsString(), "version 99 and the server version 1"},
           {with_token.SerializeAsString(), "only over TLS"}}) {
    const auto peer = connect();
    peer->listener->on_message(bytes);
    EXPECT_THAT(peer->closed.value_or(""), HasSubstr(words));
    peer->listener->on_closed("");
    step(1, healthy.get());
  }
  EXPECT_EQ(healthy->frames, 5);
}

TEST_F(Streaming, AFloodIsRefusedAndOneThatIsNeverReadIsCutOff) {
  const auto peer = spectator();
  for (int i = 0; i < limits::kCommandBurst + 5; ++i) peer->say(watch_request());
  peer->read();
  EXPECT_THAT(peer->refusal, HasSubstr("too many requests"));
  step(20);
  peer->say(watch_request());
  peer->read();
  EXPECT_EQ(peer->refusal, "");
  for (std::size_t i = 0; i < 2 * limits::kBacklogMessages; ++i) peer->say(watch_request());
  EXPECT_THAT(peer->closed.value_or(""), HasSubstr("waiting to be read"));
}

TEST_F(Streaming, AFullQueueOfCommandsSaysSo) {
  const ArenaCommand nothing{0, {}, [](LiveArena&, proto::Reply&) {}};
  step();
  for (std::size_t i = 0; i < limits::kQueuedCommands; ++i) arenas.submit(nothing);
  EXPECT_REFUSED(arenas.submit(nothing), "busy");
  step();
  arenas.submit(nothing);
}

TEST_F(Streaming, ManyPeersThatComeGoStallAndMeddleSeeOnlyWhatTheServerHad) {
  Random random(1, Purpose::start);
  std::map<std::int64_t, Scene> truth{{0, hub.feed(0).scene()}};
  std::vector<std::shared_ptr<Peer>> peers(40);
  std::vector<int> stalled_until(peers.size());
  int checked = 0;
  for (int scene = 0; scene < 600; ++scene) {
    step();
    truth[time_ms] = hub.feed(0).scene();
    for (std::size_t i = 0; i < peers.size(); ++i) {
      auto& peer = peers[i];
      if (!peer || peer->closed || random.below(200) == 0) {
        // The new session comes first, as when a client reconnects before the server has noticed.
        const auto old = std::exchange(peer, spectator());
        if (old) old->listener->on_closed("gone");
        peer->on_scene = [&](const Scene& seen) {
          ++checked;
          EXPECT_TRUE(seen == truth.at(seen.time_ms));
        };
      }
      if (random.below(100) == 0) stalled_until[i] = scene + random.below(80);
      if (random.below(50) == 0)
        peer->say(target_at(random.uniform(-50, 1400), random.uniform(0, 800)));
      if (random.below(300) == 0) peer->say(watch_request());
      if (scene >= stalled_until[i]) peer->read(random.below(4));
    }
  }
  EXPECT_GT(checked, 10'000);
  EXPECT_GT(metrics.resyncs.Value(), 10);
}

}  // namespace
}  // namespace arena::test
