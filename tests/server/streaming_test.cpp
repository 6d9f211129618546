// Streams to virtual peers.

#include "tests/server/rig.hpp"
#include "tests/support/sights.hpp"

namespace arena::test {
namespace {

using testing::HasSubstr;
using Streaming = Rig;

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
    EXPECT_TRUE(peer->decoder.sight() == hub.feed(0).scene());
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
  EXPECT_TRUE(stalled->decoder.sight() == hub.feed(0).scene());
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
  for (int i = 0; i < limits::kCommandBurst + 5; ++i) peer->say(watch_request(""));
  peer->read();
  EXPECT_THAT(peer->reply.refusal(), HasSubstr("too many requests"));
  step(20);
  peer->say(watch_request(""));
  peer->read();
  EXPECT_EQ(peer->reply.refusal(), "");
  for (std::size_t i = 0; i < 2 * limits::kBacklogMessages; ++i) peer->say(watch_request(""));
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

class LargeStreaming : public Rig {
 protected:
  LargeStreaming() : Rig(3000) {}
};

TEST_F(LargeStreaming, AViewIsCheckedAndNeedsCompactFrames) {
  const auto plain = spectator(watch_plainly());
  plain->say(view_request({{0, 0}, {9, 9}}));
  plain->read();
  EXPECT_THAT(plain->reply.refusal(), HasSubstr("needs compact frames"));
  EXPECT_EQ(plain->decoder.sight().ships(), 3000);
  const auto peer = spectator();
  for (const Point far : {Point{NAN, 1}, Point{1, INFINITY}, Point{-1, 1}}) {
    peer->say(view_request({{0, 0}, far}));
    peer->read();
    EXPECT_THAT(peer->reply.refusal(), HasSubstr("finite numbers"));
  }
}

// Runs peers that come, go, stall, look about and meddle, and checks every scene that each decodes.
template <class Base>
class Crowded : public Base {
 protected:
  void simulate(int peer_count, int scenes) {
    std::vector<std::shared_ptr<Peer>> peers(peer_count);
    std::vector<int> stalled_until(peers.size());
    for (int scene = 0; scene < scenes; ++scene) {
      this->step();
      truth_[this->time_ms] = this->hub.feed(0).scene();
      for (std::size_t i = 0; i < peers.size(); ++i) {
        if (!peers[i] || peers[i]->closed || one_in(200)) replace(peers[i]);
        if (one_in(100)) stalled_until[i] = scene + random_.below(80);
        meddle(*peers[i]);
        if (scene >= stalled_until[i]) peers[i]->read(random_.below(5));
      }
    }
  }

  std::map<std::string, int> seen;

 private:
  bool one_in(int times) { return random_.below(times) == 0; }
  Point anywhere() {
    const Stage& stage = this->hub.feed(0).stage();
    return {random_.uniform(-50, stage.width), random_.uniform(-50, stage.height)};
  }
  Region any_view() {
    const Point centre = anywhere();
    const Point half = Point{16, 9} * std::exp2(random_.uniform(2, 11));
    return {centre - half, centre + half};
  }
  proto::ClientMessage any_watch() {
    if (one_in(8)) return watch_plainly();
    return watch_request("", one_in(8) ? std::nullopt : std::optional(any_view()));
  }

  // The new session comes first, as when a client reconnects before the server has noticed.
  void replace(std::shared_ptr<Peer>& peer) {
    const auto old = std::exchange(peer, this->spectator(any_watch()));
    if (old) old->listener->on_closed("gone");
    peer->on_scene = [this](const Sight& sight) {
      ++seen[!sight.part ? "whole" : sight.part->detail ? "detail" : "density"];
      EXPECT_TRUE(is_true_to(sight, truth_.at(sight.time_ms)));
    };
  }

  void meddle(const Peer& peer) {
    if (const Point at = anywhere(); one_in(50)) peer.say(target_at(at.x, at.y));
    if (one_in(300)) peer.say(any_watch());
    if (one_in(20)) peer.say(view_request(any_view()));
    if (!one_in(100)) return;
    proto::ClientMessage follow;
    follow.mutable_follow()->set_ship(random_.below(this->hub.feed(0).scene().ships()));
    peer.say(follow);
  }

  Random random_{1, Purpose::start};
  std::map<std::int64_t, Scene> truth_;
};
using Simulation = Crowded<Rig>;
using LargeSimulation = Crowded<LargeStreaming>;

TEST_F(Simulation, ManyPeersSeeOnlyWhatTheServerHad) {
  simulate(40, 600);
  EXPECT_GT(seen["whole"], 10'000);
  EXPECT_GT(metrics.resyncs.Value(), 10);
}

TEST_F(LargeSimulation, ManyPeersSeeOnlyWhatTheServerHad) {
  simulate(20, 200);
  for (const char* kind : {"whole", "detail", "density"}) EXPECT_GT(seen[kind], 100) << kind;
  EXPECT_GT(metrics.resyncs.Value(), 5);
}

}  // namespace
}  // namespace arena::test
