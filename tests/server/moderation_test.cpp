// Failed logins, kicks, and spectators who compete for the ships.

#include "tests/server/rig.hpp"

namespace arena::test {
namespace {

using testing::HasSubstr;

class Moderation : public Rig {
 protected:
  std::shared_ptr<Peer> join(const std::string& address, const std::string& token = "") {
    auto peer = std::make_shared<Peer>();
    peer->address = address;
    peer->over_tls = true;
    hub.admit(peer);
    proto::ClientMessage message = hello();
    message.mutable_hello()->set_token(token);
    peer->say(message);
    peer->read();
    return peer;
  }

  // Why it isn't let in, if it isn't.
  std::string knock(const std::string& address, const std::string& token = "") {
    const auto peer = join(address, token);
    peer->listener->on_closed("");
    return peer->closed.value_or("");
  }

  std::string ask(Peer& peer, const proto::ClientMessage& message) {
    peer.say(message);
    step(1, &peer);
    return peer.reply.refusal();
  }

  std::string kick(Peer& asker, SessionId session, bool ban = false) {
    proto::ClientMessage message;
    message.mutable_kick()->set_session(session);
    message.mutable_kick()->set_minutes(10);
    message.mutable_kick()->set_ban(ban);
    return ask(asker, message);
  }

  void wait_ten_minutes() {
    time_ms += 600'000;
    step();
  }

  int ships_of(const Peer& peer) {
    int ships = 0;
    for (const Scene::Target& target : hub.feed(0).scene().targets) {
      if (target.owner == peer.id) ships += static_cast<int>(target.ships);
    }
    return ships;
  }

  void pause() {
    arenas.submit({0, {}, [](LiveArena& live, proto::Reply&) { live.set_paused(true); }});
  }

  static proto::ClientMessage call(int ship) {
    proto::ClientMessage message = target_at(100, 100);
    message.mutable_place_target()->set_ship(ship);
    return message;
  }
};

TEST_F(Moderation, GuessingTokensLocksOutAnAddressButNotThoseWhoLoggedInFromIt) {
  EXPECT_EQ(knock("school", host_token), "");
  for (std::size_t i = 0; i < 2 * limits::kWrongTokensPerAddress; ++i) {
    ASSERT_THAT(knock("school", "an old invite"), HasSubstr("not valid here"));
  }
  for (std::size_t i = 0; i < limits::kWrongTokensPerAddress; ++i) {
    knock("school", std::to_string(i));
    knock("cafe", std::to_string(i));
  }
  EXPECT_THAT(knock("school", "a guess"), HasSubstr("the limit is 256; try again in 10 minutes"));
  EXPECT_THAT(knock("cafe", host_token), HasSubstr("too many failed logins"));
  EXPECT_EQ(knock("school", host_token), "");
  EXPECT_EQ(knock("school"), "");
  EXPECT_THAT(knock("home", "a guess"), HasSubstr("not valid here"));
  wait_ten_minutes();
  EXPECT_EQ(knock("cafe", host_token), "");
}

TEST_F(Moderation, AKickEndsASessionAndItsTargetsAndSparesClassmates) {
  pause();
  const auto host = join("home", host_token);
  const auto classmate = join("school");
  const auto noisy = join("school");
  EXPECT_EQ(ask(*noisy, call(3)), "");
  EXPECT_EQ(ships_of(*noisy), 1);

  proto::ClientMessage list;
  list.mutable_list_sessions();
  EXPECT_THAT(ask(*classmate, list), HasSubstr("only the host"));
  ask(*host, list);
  ASSERT_EQ(host->reply.table().rows_size(), 3);
  EXPECT_EQ(host->reply.table().rows(0).cells(0).number(), noisy->id);

  EXPECT_THAT(kick(*classmate, noisy->id), HasSubstr("only the host"));
  EXPECT_THAT(kick(*host, host->id), HasSubstr("host's own"));
  EXPECT_THAT(kick(*host, 99), HasSubstr("no session 99"));
  EXPECT_EQ(kick(*host, noisy->id), "");
  EXPECT_THAT(noisy->closed.value_or(""), HasSubstr("kicked"));
  EXPECT_EQ(ships_of(*noisy), 0);

  const auto back = join("school");
  EXPECT_THAT(ask(*back, call(3)), HasSubstr("can't place targets for another 10 minutes"));
  EXPECT_EQ(ask(*classmate, call(3)), "");
  wait_ten_minutes();
  EXPECT_EQ(ask(*back, call(4)), "");
}

TEST_F(Moderation, ABanKeepsOutAnAddressButNotItsLogins) {
  const auto host = join("school", host_token);
  const std::array twins{join("school"), join("school")};
  const auto stranger = join("home");
  EXPECT_EQ(kick(*host, twins[0]->id, true), "");
  EXPECT_TRUE(twins[1]->closed);
  EXPECT_FALSE(host->closed || stranger->closed);
  EXPECT_THAT(knock("school"), HasSubstr("banned"));
  EXPECT_EQ(knock("school", host_token), "");
  wait_ten_minutes();
  EXPECT_EQ(knock("school"), "");
}

TEST_F(Moderation, PlacingTargetsFasterWinsNoMoreThanAShareOfTheShips) {
  pause();
  const auto noisy = join("school");
  const auto quiet = join("school");
  const auto flood = [&] {
    for (int ship = 0; ship < 20; ++ship) {
      const Point at = hub.feed(0).scene().position(ship);
      ask(*noisy, target_at(at.x, at.y));
      ask(*noisy, call(ship));
    }
  };
  flood();
  EXPECT_EQ(ask(*quiet, target_at(400, 300)), "");
  const int share = ships_of(*quiet);
  EXPECT_GE(share, 2);
  flood();
  EXPECT_GE(ships_of(*quiet), std::min(share, ships_of(*noisy)));
  EXPECT_GE(ships_of(*quiet), 1);
}

TEST_F(Moderation, AShipIsTakenFromASpectatorOnlyByTheHostOrOnceTheyHaveLeft) {
  pause();
  const auto host = join("home", host_token);
  const auto first = join("school");
  const auto second = join("school");
  ask(*first, call(1));
  EXPECT_THAT(ask(*second, call(1)), HasSubstr("called by someone else"));
  first->listener->on_closed("");
  EXPECT_EQ(ask(*second, call(1)), "");
  EXPECT_EQ(ask(*host, call(1)), "");
  EXPECT_EQ(ships_of(*host), 1);
}

TEST(TargetRequests, ALargeArenaTakesOnlySoManyInAScene) {
  LiveArena arena({.ships = 20'000, .learner = "classic"}, 1);
  for (int i = 0; i < 100; ++i) arena.place_target({{9, 9}, 0});
  EXPECT_REFUSED(arena.place_target({{9, 9}}), "limit of 2000 targets");
  arena.finish_scene(50);
  arena.move_target({100, {5, 5}});
}

}  // namespace
}  // namespace arena::test
